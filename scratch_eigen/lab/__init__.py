"""The lab: a student builds eigenfaces in ten stages, and we check each one.

Writing it
    sheets/        the text of each file that the student gets
    files          the sheets, filled in with stubs or with solutions from the package's own source
    plain          the few solutions that the package has nowhere else
    plain_tests    the solution to the last stage
Checking it
    task           what a stage and a task are, and how an answer is compared with ours
    stages/        for each function to write: its inputs, its classic mistakes and its hint
    student        the student's files, loaded in a child process
    trial          the student's whole recogniser, on drawn or real faces
    progress       check the stages in order
"""
