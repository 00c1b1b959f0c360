# %% [markdown] id="title"
r"""
# 3 · Where pixels fail

Nearest neighbour on pixels is poor, and no choice of k rescued it. Before reaching for something cleverer, we should find out exactly *what* is wrong. Otherwise we will not know what the cleverer thing has to fix.

In a real photo everything changes at once, so it is hard to say what did the damage. Here we use a rendered studio, where one thing can change while all else stays put.

By the end of this notebook you will have

- measured what a shift, a lamp, a turn, a zoom and a background each do to a pixel distance,
- mended one of them, and seen why the rest cannot be mended in the same way,
- found out what it costs to make up for them with more examples.

It takes about 35 minutes.
"""

# %% id="setup"
import numpy as np

from course_utils import check, datasets, experiments, neighbours, plots, widgets, working
from course_utils.provided import flatten_images  # you wrote this in notebook 1

# %% [markdown] id="colour"
r"""
## The first clue

Here are the first four queries that nearest neighbour gets wrong, each with its six nearest examples. Half close your eyes. What does each row share?
"""

# %% id="load"
data = datasets.load_or_stand_in("cifar10")
widgets.download_button("cifar10")
known, unseen = data.train[:5000], data.test[:500]

# %% id="colour-figure"
found, _ = neighbours.search(unseen.pixels, known.pixels, k=6, metric="l2")
wrong = np.flatnonzero(known.labels[found[:, 0]] != unseen.labels)[:4]
plots.neighbours(unseen[wrong], known, found[wrong], by="pixels")

# %% [markdown] id="yardstick"
r"""
Its overall colour and brightness, much of it from the background. **Different things of one colour are neighbours.** That is half of the trouble. The other half is that pictures of the *same* thing can be far apart.

## A yardstick

Here is a lemon on a conveyor belt. Beside it is exactly the same scene, with an orange in its place.
"""

# %% id="yardstick-figure"
sweeps = datasets.load("sweeps")
lemon, orange = sweeps.where(group="original"), sweeps.only("orange")
plots.images([lemon.images[0], orange.images[0]], ["lemon", "orange"], sweeps)

# %% [markdown] id="yardstick-reading"
r"""
This is the very difference that a fruit sorter must notice. So we make it our unit, and call the L2 distance between these two pictures **one swap**. Any change that moves the lemon's picture by *more* than one swap is dangerous: it makes the lemon look less like itself than an orange does.
"""


# %% id="swaps"
def swaps_from_lemon(image):
    original = lemon.images[0].astype(float)
    return np.linalg.norm(image - original) / np.linalg.norm(orange.images[0] - original)


def show_in_swaps(changed):
    captions = [f"{name}: {swaps_from_lemon(image):.1f} swaps" for name, image in changed.items()]
    plots.images(list(changed.values()), captions, sweeps)


# %% [markdown] id="shift-task"
r"""
## Bump the camera

### Challenge 1 of 3: `shift_image`

Slide a picture by a whole number of pixels. What crosses the edge is lost, and black fills the gap. Here is a shift of one pixel to the right:

```
1 2 3        0 1 2
4 5 6   →    0 4 5
```

Start from a black picture, `np.zeros_like(image)`. The plainest way is then to loop over rows and columns, and copy each pixel to its new place if that place is inside the frame. Slices are faster, if you enjoy a puzzle. Either way, remember that a negative index does not fail in Python: it counts from the far end.
"""


# %% id="shift_image"
def shift_image(image, down, right):
    """Move a picture, filling the gap with black.

    image: uint8 array of shape (H, W, 3). down, right: whole numbers of pixels.
    Negative values move it up or left. A shift may be 0, or larger than the picture.
    Returns a uint8 array of the same shape.

    Example: with down = 1 and right = -2, the pixel at [0, 2] moves to [1, 0].
    Loops are allowed. Leave the input unchanged.
    """
    ### BEGIN SOLUTION
    height, width, _ = image.shape
    shifted = np.zeros_like(image)
    rows = np.arange(max(0, down), min(height, height + down))
    columns = np.arange(max(0, right), min(width, width + right))
    shifted[np.ix_(rows, columns)] = image[np.ix_(rows - down, columns - right)]
    return shifted
    ### END SOLUTION


# %% [markdown] id="shift-question"
r"""
**Predict:** the picture is 224 pixels wide. By how many pixels must it shift to move by one swap?
"""

# %% id="shift-run"
shift = working(shift_image)
show_in_swaps({f"{step} px": shift(lemon.images[0], 0, step) for step in [1, 2, 4, 8, 16]})

# %% [markdown] id="brighten-task"
r"""
About one pixel. A shift too small to see moves the picture as far as changing the fruit does, and two pixels move it further. L2 compares each pixel only with the pixel in the *same place*. After a shift, every edge in the scene is being compared with whatever lay next to it.

## Turn up the lamp

### Challenge 2 of 3: `brighten`

Add the same amount to every value. A real sensor **saturates**: 240 + 60 stays at 255, and 10 − 60 stays at 0. `np.clip(values, 0, 255)` does that, but remember from notebook 1 what `uint8` will have done to the sum before `clip` sees it.
"""


# %% id="brighten"
def brighten(image, amount):
    """Add amount to every value, stopping at 0 and at 255.

    image: uint8 array of shape (H, W, 3). amount: a whole number, which may be negative or large.
    Returns a uint8 array of the same shape.

    Example: amount = 60 turns the pixel [10, 128, 240] into [70, 188, 255].
    Loops are allowed, but not needed. Leave the input unchanged.
    """
    ### BEGIN SOLUTION
    return np.clip(image.astype(int) + amount, 0, 255).astype(np.uint8)
    ### END SOLUTION


# %% id="brighten-run"
lamp = working(brighten)
show_in_swaps({f"{step:+}": lamp(lemon.images[0], step) for step in [-40, -20, 10, 20, 40]})

# %% [markdown] id="find-itself"
r"""
Swapping the fruit changes a few pixels a lot. The lamp changes *every* pixel a little, and that soon adds up to more.

**Explore.** Below, the query is one of the examples, so it ought to be easy: its own original is there to be found. (It will stand more than the lemon did. Its rivals are whole other scenes, not the same scene with one fruit swapped.) How little must you change it before something else is nearer? What do the neighbours look like when you make it much darker, or much brighter?
"""

# %% id="find-itself-widget"
widgets.change_a_picture(known)

# %% [markdown] id="studio"
r"""
## Change the scene itself

You might object that we cheated. A real camera adds no black stripe, and a real lamp does not add the same amount everywhere. So the studio rendered the scene again and again, each time with one real change, such as moving the lemon along the table. (A *stop* is a doubling of the light.)

**Explore.** For each change, look for the smallest step at which the orange becomes the nearer picture. Which change does least harm, and which most? The dark pictures show where the distance comes from.
"""

# %% id="studio-widget"
widgets.one_change(sweeps)

# %% [markdown] id="studio-all"
r"""
Here are all those measurements at once. Everything above the dotted line is further from the lemon than the orange is.
"""

# %% id="studio-figure"
sweep_rows = flatten_images(sweeps.images)
plots.sweeps(sweeps, {"pixels": sweep_rows})

# %% [markdown] id="standardise-task"
r"""
Four of the five changes cross the line easily. Turning only climbs up to it, because a lemon is nearly round and nothing else moves. A new background does most, because most of the picture *is* background.

## Can we mend it?

The light, at least, has a neat remedy. A brighter picture has a larger **mean**. A picture with more contrast has a larger **standard deviation**, which is the typical gap between its values and their mean. So subtract each picture's own mean, then divide by its own deviation. This is called **standardising**.

| row | mean | minus the mean | deviation | standardised |
|---|--:|---|--:|---|
| 1, 5 | 3 | −2, 2 | 2 | −1, 1 |
| 110, 150 | 130 | −20, 20 | 20 | −1, 1 |

A dim picture and a bright one have become the same.

### Challenge 3 of 3: `standardise`

`vectors.mean(axis=1, keepdims=True)` gives each row's mean as a column, which broadcasts along the rows. `std` takes the same arguments.

A blank picture has no deviation to divide by, and should become zeros. Testing `std == 0` is not quite enough: try `np.std([0.1, 0.1, 0.1])`. In a loop over the rows, `row.max() == row.min()` is a safe test.
"""


# %% id="standardise"
def standardise(vectors):
    """Give each row a mean of 0 and a standard deviation of 1.

    vectors: array of shape (N, D), uint8 or float. Returns a float array of the same shape.
    The deviation is the one that np.std gives by default.
    A row whose values are all equal becomes zeros.

    Example: [[1, 5], [4, 4]] gives [[-1, 1], [0, 0]].
    Loops are allowed, but not needed. Leave the input unchanged.
    """
    ### BEGIN SOLUTION
    centred = vectors - vectors.mean(axis=1, keepdims=True)
    varies = vectors.max(axis=1) > vectors.min(axis=1)
    result = np.zeros(vectors.shape)
    result[varies] = centred[varies] / centred[varies].std(axis=1, keepdims=True)
    return result
    ### END SOLUTION


# %% [markdown] id="standardise-question"
r"""
**Predict:** which of the five panels will change?
"""

# %% id="standardise-figure"
plots.sweeps(sweeps, {"pixels": sweep_rows, "standardised": working(standardise)(sweep_rows)})

# %% [markdown] id="shuffle"
r"""
The light is mended, and the backgrounds that differed most in brightness have come down a little. But position, zoom and background are still well over the line. Those changes move things to *other pixels*, and no adjustment of the values can follow them there.

## What a pixel distance cannot see

One last experiment shows how deep that goes. Shuffle the 1,024 pixels of every picture, all in the same way.

**Predict:** you will not be able to recognise anything. How far will the classifier's accuracy fall?
"""

# %% id="shuffle-figure"
order = np.random.default_rng(0).permutation(32 * 32)
known_shuffled = known.images.reshape(-1, 32 * 32, 3)[:, order].reshape(known.images.shape)
unseen_shuffled = unseen.images.reshape(-1, 32 * 32, 3)[:, order].reshape(unseen.images.shape)
captions = [*known.labels[:3], *["shuffled"] * 3]
plots.images([*known.images[:3], *known_shuffled[:3]], captions, known)

# %% id="shuffle-run"
after, _ = neighbours.search(flatten_images(unseen_shuffled), flatten_images(known_shuffled), k=6)
print(f"Right as they were: {np.sum(known.labels[found[:, 0]] == unseen.labels)} of {len(unseen)}")
print(f"Right when shuffled: {np.sum(known.labels[after[:, 0]] == unseen.labels)} of {len(unseen)}")
print("Every neighbour is the same:", np.array_equal(found, after))

# %% [markdown] id="cost"
r"""
It does not fall at all. A distance is a sum, and a sum does not care about order. So the classifier never knew which pixels lie next to which. It has no notion of an edge, an outline or a shape.

## Why not just add examples?

With an example of every object in every position, light and setting, some neighbour would always be close. More examples do help. Let us measure what they cost.
"""

# %% id="cost-run"
sizes = [len(known) * fifths // 5 for fifths in range(1, 6)]
seconds = [experiments.search_seconds(unseen.pixels, known.pixels[:size]) for size in sizes]
plots.costs(sizes, seconds, [known.pixels[:size].nbytes / 1e6 for size in sizes], data)

# %% [markdown] id="meaning"
r"""
Memory grows in a straight line, and so, give or take a busy computer, does time: every query is compared with every example. But the examples *needed* multiply. Ten positions across, ten down, ten lights, ten turns, ten zooms and ten backgrounds already make a million pictures, for a single lemon.

## What it means

- A pixel distance measures how much of the picture changed, and cannot tell whether the change matters.
- A tiny shift, another lamp or a new background moves a picture further than changing its subject does.
- Standardising mends the light. It took an idea of its own, and mends nothing else.

We want numbers that stay put when the scene changes, and move when the *subject* does. Designing them by hand is very hard.
"""

# %% [markdown] id="quiz"
r"""
Why does a shift of two pixels move a picture so far in L2?
- [ ] Because the object's colours change. => The colours are the same. They have only moved.
- [ ] Only because of the black stripe at the side. => The stripe adds some. But moving just the lemon, with no stripe, crossed the line too.
- [x] Because edges no longer line up. => Each pixel is compared only with the pixel in the same place.

You shuffle the pixels of every example and every query in the same way. What happens to the accuracy?
- [ ] It falls to guessing, as the shapes are gone. => They are gone for you. The distance never used them.
- [x] It stays exactly the same. => The same gaps are added up in another order.
- [ ] It falls a little, as only colour is left. => Each pixel still meets the same partner as before, so no distance changes at all.

Which change does standardising each picture mostly undo?
- [ ] The object moving. => Standardising changes values, and moves nothing back to where it was.
- [x] A brighter lamp. => More light mostly raises the mean and the deviation, which are what it removes.
- [ ] A new background. => A background is a new pattern of values, not one shift or scaling of them all.

You double the number of examples. What does that cost?
- [x] Twice the memory, and about twice the time for each query. => Every example is kept, and every query is compared with all of them.
- [ ] Training takes twice as long, and queries are as fast as before. => That is how many other classifiers behave. This one has no training.
- [ ] Four times as long for each query. => A table of all pairs of examples grows like that. One query meets each example only once.
"""

# %% [markdown] id="written-question"
r"""
## In your own words

A factory wants to sort lemons from oranges by nearest neighbour on pixels. Name two things that you would insist on in its set-up, and support each with a measurement from this notebook.

Double-click the next cell to write your answer. In a class, a person marks it.
"""

# %% [markdown] id="written"
r"""
The camera and the fruit must be in the same place every time: a shift of about one pixel, or moving the lemon by less than two centimetres, changed the picture as much as swapping it for an orange. The background must never change either, since each new one moved the picture by more than three swaps. Steady light, or standardising, would do as one of the two.

**Marking guide:** 1 point for one condition (position, zoom, light or background) with a measurement that supports it. 1 point for a second.
"""

# %% [markdown] id="next"
r"""
---

**Next:** in [notebook 4](04_embeddings.ipynb) we borrow numbers that were learnt from a million photos, and put them through these same changes.

*CIFAR-10 is by Alex Krizhevsky (2009).*
"""
