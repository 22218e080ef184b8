"""Find a face in a photo, and measure how far it is tilted. In reading order:

search     the four steps, and what `locate` returns
cells      the directions of the edges in each small square of a picture
template   a weight for each of those numbers; a window's score is one dot product
scan       the score of every window, at every size
refine     from a rough box to the right place, size and angle
learn      where the templates come from
fitting    the linear algebra of that: Fisher's discriminant, and least squares
"""
