"""From the bytes of a file to grey levels. Nothing here knows linear algebra.

image       a grey picture, and the raw samples that it comes from
netpbm      PBM, PGM and PPM, by hand
pam         PAM, their seldom-seen relative
photos      JPEG, PNG and the rest, through Pillow
read        which of the three a file needs
original    a picture as it came, from a path or an Image
lanes       arithmetic on many pixels at once, in one big integer
resample    resizing, mirroring and padding
turning     cutting out a tilted rectangle, level
blur        two kernels that blur
features    what is compared in place of raw pixels
lighting    taking the lighting out of a picture
directions  how much edge each pixel has, in eight directions
edges       the features of the robust recipe
png         writing PNG
notebook    captioned pictures as HTML, for Jupyter
"""
