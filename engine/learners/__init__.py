"""The models that rocfold trains on image folders."""
