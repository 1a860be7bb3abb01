"""Numbers become tables, sentences and points to plot, without Qt."""
