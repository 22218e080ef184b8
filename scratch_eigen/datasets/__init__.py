"""From folders, archives and list files to named faces of one size.

dataset    a Face, and a Dataset of them
load       the whole way from a path to a Dataset
listing    the files in a folder, an archive or a list
sources    which of them are the data set's pictures
exclude    the patterns that leave some of them out
people     who is in each picture, from the folders
names      who is in each picture, from the files' names
listfile   who is in each picture, from a list
archive    zip files
tar        tar files
framing    from any picture to a face of the working size
survey     whether a data set is of photos, or of faces that came cut out
cropping   cutting the faces out of a photo
enrolling  adding somebody's pictures to a data set, or taking a person out
drawn      faces drawn from a seed
"""
