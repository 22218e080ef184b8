"""Find a face in a photo, and measure how far it is tilted. In reading order:

search     the four steps, and what `locate` returns
cells      the directions of the edges in each small square of a picture
template   a weight for each of those numbers; a window's score is one dot product
scan       the score of every window, at every size
refine     climb from a rough box to the best place, size and angle
learn      where the template comes from: Fisher's discriminant
"""
