"""The rules of ten-pin bowling, written once. Read the files in this order:

frames      a recursion splits rolls into frames
scoring     a fold adds the frames up
position    which ball is legal next
validation  the way in, for anything that claims to be rolls
"""
