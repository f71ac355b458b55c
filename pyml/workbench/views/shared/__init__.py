"""The registry of views, and the pictures and parts that several families of models use."""
