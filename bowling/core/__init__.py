"""The rules of bowling, written once. `score`, in `scoring`, takes three steps:

validation  a fold checks the balls
frames      a recursion splits them into frames
scoring     a fold adds the frames up

What those steps ask:

rules       the rules as a value, and what they say about one frame
position    where a game stands, and where one more ball takes it

And beside them:

best        the best total that is still possible
limits      which numbers a rule set may have
memory      what a rule set remembers, to be quicker
variants    duckpin, no-tap and the others, each as what differs from ten-pin
"""
