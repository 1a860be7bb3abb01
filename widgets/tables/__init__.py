"""The tabs under the plots."""
