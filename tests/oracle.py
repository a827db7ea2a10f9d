"""A second opinion, of another design: no frames, no recursion and no looking ahead.

It goes ball by ball, as a scoring machine does, and remembers how many times the next two balls
must be counted again. It imports nothing from the package.
"""


def judge(rolls):
    """The score, or "illegal" or "unfinished"."""
    total, again, frame, standing, is_first = 0, [0, 0], 1, 10, True
    for pins in rolls:
        weight = (frame <= 10) + again[0]
        if weight == 0 or not 0 <= pins <= standing:
            return "illegal"
        total += weight * pins
        again = [again[1], 0]
        standing -= pins
        if standing == 0 and frame <= 10:
            again[0] += 1
            again[1] += is_first
        if standing == 0 or not is_first:
            frame, standing, is_first = frame + 1, 10, True
        else:
            is_first = False
    return total if frame > 10 and not again[0] else "unfinished"
