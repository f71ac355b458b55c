"""Each algorithm once more, as short and plain as a textbook has it: a module for each model id.

These versions check no input and use no tricks for speed. Tests hold them equal to the library's.
"""
