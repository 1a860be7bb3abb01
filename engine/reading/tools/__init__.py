"""How particular tools arrange predictions. Each layout adds plain columns to a table, and says their roles."""
