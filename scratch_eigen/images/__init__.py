"""From the bytes of a file to grey levels. Nothing here knows linear algebra.

image       a grey picture, and the raw samples that it comes from
netpbm      PBM, PGM and PPM, by hand
pam         PAM, their seldom-seen relative
photos      JPEG, PNG and the rest, through Pillow
read        which of the three a file needs
resample    blurring and resizing, by one kernel
features    pictures made less sensitive to the light
gradients   the directions of edges, for the locator
png         writing PNG
notebook    captioned pictures as HTML, for Jupyter
"""
