"""The rules of bowling, written once. A game is scored in three steps:

frames      split: a recursion cuts the rolls into frames
validation  validate: can those frames happen, and is any ball left over?
scoring     fold: add up what the frames earn

The values that these steps use:

kinds       the four kinds of frame
rules       the rules as a value, with ten-pin as the default
variants    duckpin, no-tap and the others, each as what differs from ten-pin
game        a game's rolls together with its frames and its fill balls

What follows from the three steps:

position    where a game stands, and so which ball is legal next
bowling_on  one more ball, or balls from a source until the game is over
best        the best total that is still possible

The way in, for values that come from outside:

inputs      anything at all to plain whole numbers
limits      which rule sets can be played
"""
