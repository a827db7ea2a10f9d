"""The rules of bowling, written once. The lesson is in five files:

scoring     `score`, which takes three steps, and the fold that adds the frames up
validation  the fold that checks the balls
position    where a game stands, and where one more ball takes it
frames      the recursion that splits the balls into frames
rules       the rules as a value, and what they say about one frame

You need not read the others to learn:

questions   what else can be asked about some rolls, such as the running totals
best        the search for the best total that is still possible
replay      going through legal rolls, for parsers and searches
inputs      what a caller may give as rolls and as rules
limits      which rules can be played
values      whole numbers of any kind, and the part of `Rules` that is about Python
variants    duckpin, no-tap and the others, each as what differs from ten-pin
"""
