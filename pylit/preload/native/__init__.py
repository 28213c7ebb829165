"""Start a native program once, stop it during its start-up, and copy that process for each call.

`starter` decides which programs that pays for, and is all that a run imports until it does. `library` holds
the images of a worker, and `program` those of one program. `loading` and `constructors` make an image, and
refuse to unless they see that it is right for every call. `stops` guesses how far past `main` it can go.
`image` makes the copies, and `lease` ends an image that is no longer used.
"""
