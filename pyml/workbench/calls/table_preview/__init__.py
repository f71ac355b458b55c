"""The table: the columns and rows as they were read, and the choices that would read them otherwise."""
