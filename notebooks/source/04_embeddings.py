# %% [markdown] id="title"
r"""
# 4 · Embeddings: better numbers for the same idea

Fruit rolls along a conveyor belt under a camera. Your job is to tell oranges, lemons and avocados apart, and you have **six pictures of each**.

On pixels, nearest neighbour did poorly with thousands of examples. In this notebook we keep the classifier and change the *numbers* that it compares.

By the end you will have

- turned a picture into an **embedding**, with a network that someone else trained,
- compared embeddings by the angle between them,
- built a fruit sorter that learns a new example instantly, and looked at what it pays attention to.

It takes about 45 minutes.
"""

# %% id="setup"
import numpy as np

from course_utils import (
    check,
    datasets,
    embed,
    experiments,
    model,
    plots,
    validation,
    widgets,
    working,
)

# %% [markdown] id="belt"
r"""
## Eighteen examples and a query

These pictures are computer-rendered, so that they can come with the course. The 18 examples and the query were picked from a larger pool to show something in the next notebook, which says how.
"""

# %% id="belt-figure"
belt = datasets.load("belt")
taught, query = belt.part("picked"), belt.part("query")
plots.pictures(taught, captions=taught.names)
plots.pictures(query, captions=[f"the query: {query.names[0]}"])

# %% [markdown] id="network"
r"""
The belt changes colour, the camera moves, and the fruit ripens. Most of the pixels are not fruit at all. We want numbers that describe *what is in* the picture, and care less about where it is and how it is lit.

## Borrow a network

**MobileNetV2** is a neural network: a long chain of simple arithmetic steps, called **layers**. It was trained on more than a million photos to name 1,000 kinds of thing. To do that, its early layers came to respond to edges and colours, and its later ones to textures and shapes. Its very last layer turns those responses into the 1,000 names.

We cut that last layer off. What is left is an 8.8 MB file that turns any picture into **1,280 numbers**, each saying how strongly some pattern is present. That vector is the picture's **embedding**.

The built-in pictures come with their embeddings, so the whole notebook works without the network. To run it yourself, use the button if one appears below. (The download is larger, as it still has its last layer.)
"""

# %% id="get-model"
widgets.download_button("model")

# %% [markdown] id="prepare-task"
r"""
### Challenge 1 of 5: `prepare_input`

A network only works on input like the input that it was trained on. This one expects three things:

1. **Scale** the values from 0..255 down to 0..1.
2. **Normalise** each colour: subtract that colour's `mean`, then divide by its `std` (standard deviation). Both were measured on the training photos. A red of 255 with mean 0.5 and std 0.25 becomes (1 − 0.5) / 0.25 = 2.
3. **Rearrange** the axes from (height, width, colour) to (picture, colour, height, width), with one picture, as `float32`.

Do them in that order: while colour is the last axis, broadcasting matches it with the three means. For the last step, `transpose` puts axes in the order that you list, and `array[None]` adds an axis of length 1 at the front. Note that `reshape` cannot move an axis.
"""


# %% id="prepare_input"
def prepare_input(image, mean, std):
    """Turn a picture into what the network reads.

    image: uint8 array of shape (H, W, 3). mean, std: arrays of 3 numbers, for red, green and blue.
    Returns a float32 array of shape (1, 3, H, W): scaled to 0..1, then normalised per colour.

    Example: the pixel [255, 0, 51] with mean [0.5, 0.5, 0] and std [0.25, 0.5, 1] becomes 2, -1, 0.2.
    Loops are allowed, but not needed. Leave the inputs unchanged.
    """
    ### BEGIN SOLUTION
    normalised = (image / 255 - mean) / std
    return normalised.transpose(2, 0, 1)[None].astype(np.float32)
    ### END SOLUTION


# %% id="run-model"
prepared = working(prepare_input)(query.images[0], np.array(model.MEAN), np.array(model.STD))
if model.available():
    print("From the network:", model.run(prepared)[0, :8].round(2))
    print(f"That took {experiments.seconds(lambda: model.run(prepared)) * 1000:.0f} ms,", end=" ")
    print(f"with a file of {model.path().stat().st_size / 1e6:.1f} MB.")
print("Stored embedding:", query.vectors[0, :8].round(2))

# %% [markdown] id="look"
r"""
Those are the first eight of the 1,280. From here on we use the stored embeddings, `.vectors`. For pictures of your own, `embed(photos)` resizes them, prepares them and runs the network in one call.

**Predict:** below are two avocados and an orange. Will you be able to tell from the bars alone which two belong together?
"""

# %% id="look-figure"
plots.vectors(taught[[0, 1, -1]])

# %% [markdown] id="directions"
r"""
It is not easy. No single position means "avocado", and all three share many peaks. The evidence is spread thinly over all 1,280 numbers, so we need to compare whole vectors.

## Compare directions

Think of a vector as an arrow. Doubling every number makes the arrow longer, but it still says "these patterns, in these proportions". What is *in* the picture shows mostly in the arrow's **direction**. So we measure the angle between two arrows, by its **cosine**.
"""

# %% id="angles"
plots.angles()

# %% [markdown] id="cosine-task"
r"""
The cosine is a **similarity**: larger means more alike, the reverse of a distance. It needs no trigonometry.

For $a = (3, 4)$ and $b = (8, 6)$:

1. Multiply matching positions and add. This is the **dot product**: $a \cdot b = 3 \times 8 + 4 \times 6 = 48$.
2. Find each arrow's length, its L2 distance from zero: $\lVert a \rVert = 5$ and $\lVert b \rVert = 10$.
3. Divide the lengths out: $48 / (5 \times 10) = 0.96$.

$$\text{cosine}(a, b) = \frac{a \cdot b}{\lVert a \rVert \, \lVert b \rVert}$$

### Challenge 2 of 5: `cosine`

`a @ b` is the dot product and `np.linalg.norm(a)` is the length. A vector of zeros has no direction, so it needs a rule of its own.
"""


# %% id="cosine"
def cosine(a, b):
    """The cosine of the angle between two vectors, from -1 to 1.

    a, b: float arrays of shape (D,). If either is all zeros, return 0.

    Example: [3, 4] and [8, 6] give 0.96.
    Loops are allowed, but not needed. Leave the inputs unchanged.
    """
    ### BEGIN SOLUTION
    lengths = np.linalg.norm(a) * np.linalg.norm(b)
    return a @ b / lengths if lengths > 0 else 0.0
    ### END SOLUTION


# %% id="cosine-use"
similarity = working(cosine)
for fruit in taught.classes:
    cosines = [similarity(taught.vectors[0], vec) for vec in taught[1:].only(fruit).vectors]
    print(f"{taught.names[0]} and each {fruit:8}", *(f"{value:.2f}" for value in cosines))

# %% [markdown] id="sorter"
r"""
The cosine sees what the bars hid: this avocado scores highest with other avocados. The margins are thin, though, and the rows overlap. So we will let several neighbours vote.

## The fruit sorter

Its whole memory is a list with one dict per example.
"""

# %% id="examples"
memory = taught.examples
memory[0]

# %% [markdown] id="nearest-task"
r"""
### Challenge 3 of 5: `nearest`

Score every example with your `cosine`, sort, and keep the best k. Python's `sorted(items, key=..., reverse=True)` puts the largest first and leaves ties in their original order.
"""


# %% id="nearest"
def nearest(examples, vec, k):
    """The k examples most similar to vec, most similar first.

    examples: a list of dicts with "label", "name" and "vec". vec: array of shape (D,). k >= 1.
    Returns a list of new dicts with "label", "name" and "sim", the cosine with vec.
    Equally similar examples keep their order. If k is larger than the list, return them all.

    Example: k = 1 might give [{"label": "lemon", "name": "lemon-07", "sim": 0.81}].
    Loops are allowed. Leave the inputs unchanged, including the dicts.
    """
    ### BEGIN SOLUTION
    scored = [
        {"label": each["label"], "name": each["name"], "sim": cosine(each["vec"], vec)}
        for each in examples
    ]
    return sorted(scored, key=lambda each: each["sim"], reverse=True)[:k]
    ### END SOLUTION


# %% [markdown] id="vote-task"
r"""
### Challenge 4 of 5: `vote`

In notebook 2 a tied vote went straight to the alphabet. Now that each voter brings a similarity, we can do better:

| neighbours | winner | why |
|---|---|---|
| orange 0.9, lemon 0.3, lemon 0.2 | lemon | it has the most votes, however weak |
| orange 0.8, lemon 0.7 | orange | level on votes, so the larger total similarity wins |
| orange 0.5, lemon 0.5 | lemon | level on both, so the first in sorted order wins |

Python compares tuples item by item, so a key such as `(votes, total)` ranks by votes and then by total. And when several items are level, `max` returns the first that it met.
"""


# %% id="vote"
def vote(neighbours):
    """The commonest label among the neighbours.

    neighbours: a list of one or more dicts with "label" and "sim". A sim may be negative.
    Labels level on votes are ranked by their total sim. If that is level too, the label
    that comes first in Python's sorted order wins.

    Example: orange at 0.9, lemon at 0.3 and lemon at 0.2 give "lemon".
    Loops are allowed. Leave the input unchanged.
    """
    ### BEGIN SOLUTION
    sims = {}
    for neighbour in neighbours:
        sims.setdefault(neighbour["label"], []).append(neighbour["sim"])
    return max(sorted(sims), key=lambda label: (len(sims[label]), sum(sims[label])))
    ### END SOLUTION


# %% [markdown] id="sort-all"
r"""
That is the entire classifier. Try it with k = 3 on the rest of the belt's pictures, beside a vote on their pixels (shrunk to 32 × 32, as in notebook 1).

**Predict:** guessing gets a third right. What will six examples a class get?
"""

# %% id="sort-all-run"
find, decide = working(nearest), working(vote)
others = belt.part("pool")
by_embedding = np.array([decide(find(memory, vec, 3)) for vec in others.vectors])
by_pixels = validation.predict(others, taught, [3], "l2")[0]
guesses = {"pixels": by_pixels, "embeddings": by_embedding}
plots.accuracies({way: np.mean(guess == others.labels) for way, guess in guesses.items()}, others)

# %% [markdown] id="query"
r"""
The same examples and the same k, with far fewer mistakes. But not none. Here is our query:
"""

# %% id="query-run"
voters = find(memory, query.vectors[0], 3)
for voter in voters:
    print(f"{voter['name']:12} {voter['sim']:.2f}")
print(f"The vote says {decide(voters)}. The truth is {query.labels[0]}.")

# %% [markdown] id="teach"
r"""
Wrong. A network that had been trained to sort this fruit would now need more training. Ours needs a longer list: **to teach it, append an example.** Here we give it four more pictures of the query's kind, simply the first four in the pool.
"""

# %% id="teach-run"
longer_memory = memory + others.only(query.labels[0])[:4].examples
voters = find(longer_memory, query.vectors[0], 3)
print([voter["name"] for voter in voters], "say", decide(voters))

# %% [markdown] id="map"
r"""
Nothing was trained, and the network did not change. There is a clean division of labour. **The network decides what counts as alike. The examples decide what things are called.** A whole new class is just a few more dicts.

## A map of the pictures

We cannot draw 1,280 dimensions, but we can draw their shadow on a flat page, turned so that the pictures spread out as much as possible. (The method is called principal component analysis.)

**Explore.** Placed by pixels, what do neighbouring pictures have in common? Now switch to embeddings. Which two fruits are hardest to keep apart?
"""

# %% id="map-widget"
widgets.picture_map(belt)

# %% [markdown] id="heat"
r"""
By pixels, the pictures gather by brightness and by where the fruit lies. That sets the dark avocados apart, but jumbles oranges with lemons. By embeddings, the avocados gather at one side, and oranges and lemons share the other. The score above the map shows that they are rarely confused even so, though nobody told the network our labels. A shadow loses a great deal, which is why a picture's true neighbours are not always beside it on the map.

## What makes a match?

Just before its last step, the network holds 1,280 numbers for each cell of a 7 × 7 grid over the picture. The embedding is their average. So a cosine can be shared out exactly among the 49 cells, to show where it came from. Each cell also sees well beyond its own square, so read the result as a rough guide.

**Explore.** The view opens on our query. Is the match made by the fruit alone? Slide to more distant neighbours, and see what stays warm.
"""

# %% id="heat-widget"
shown = belt[belt.column("part") != "pool"]
widgets.match_heat_map(shown, first=shown.names.tolist().index(query.names[0]))

# %% [markdown] id="cifar"
r"""
The hottest part is on or around the fruit, but the belt and its rails are larger, and together they supply much of every match. The network does not know which part you care about. It describes the whole scene.

## The changes of notebook 3, again

In notebook 3, a small shift or a change of light moved the lemon's *pixels* further than swapping it for an orange did. Here are the same pictures, with their embeddings beside their pixels. Each is measured in its own swaps. (We scale each embedding to length 1 first, so that only its direction counts.)

**Predict:** which of the five changes will embeddings shrug off?
"""

# %% id="sweeps-figure"
sweeps = datasets.load("sweeps")
as_pixels = sweeps.images.reshape(len(sweeps), -1)
as_directions = experiments.directions(sweeps.vectors)
plots.sweeps(sweeps, {"pixels": as_pixels, "embeddings": as_directions})

# %% [markdown] id="sweeps-reading"
r"""
Position, light and rotation now stay below the line: the lemon is more like itself than like the orange. Nobody wrote a rule for any of them.

It is no cure-all. Zooming still crosses the line, as it changes how much of the scene is in view. And a new background is still about three swaps away. Notebook 6 is about that.

## Back to the hard set

Now for the pictures on which pixels failed. With CIFAR-10 and the network downloaded, the next cell embeds 5,500 photos. That takes up to a minute the first time, and is remembered afterwards.

**Predict:** the classifier is still plain nearest neighbour. How much can better numbers alone add?
"""

# %% id="cifar-widget"
data = datasets.load_or_stand_in("cifar10", vectors=True)
widgets.download_button("cifar10", "model")
widgets.pixels_and_embeddings(data.test[:500], data.train[:5000])

# %% [markdown] id="mean-task"
r"""
Compare the two headings, then step through some queries. The upper row matches the query's colours. The lower row matches its *subject*, in other colours and from other sides. Changing the numbers did far more than any choice of k or metric.

## One puzzle before you go

### Challenge 5 of 5: `mean_vector`

The **mean** of some vectors is found position by position: the mean of (0, 10) and (2, 12) is (1, 11). The mean of all 18 embeddings describes a sort of average picture, which is no fruit in particular.
"""


# %% id="mean_vector"
def mean_vector(vectors):
    """The mean of N vectors, position by position.

    vectors: array of shape (N, D). Returns an array of shape (D,).

    Example: [[0, 10], [2, 12]] gives [1, 11].
    Loops are allowed, but not needed. Leave the input unchanged.
    """
    ### BEGIN SOLUTION
    return vectors.mean(axis=0)
    ### END SOLUTION


# %% [markdown] id="mean-question"
r"""
**Predict:** how similar is each real fruit to this average of all three kinds? Near 0, or near 1?
"""

# %% id="mean-run"
average = working(mean_vector)(taught.vectors)
likeness = [similarity(vec, average) for vec in taught.vectors]
print(f"Cosine with the mean: from {min(likeness):.2f} to {max(likeness):.2f}")

# %% [markdown] id="meaning"
r"""
Every picture, whatever its fruit, points in much the same direction as the mean. So a large part of each cosine has nothing to do with which fruit it is.

## What it means

- An embedding is a picture described by a trained network. Pictures of the same kind of thing get similar embeddings, even when their pixels differ.
- The cosine compares directions and ignores lengths. Larger is nearer.
- Nothing here was trained. To teach the sorter, add an example.
"""

# %% [markdown] id="quiz"
r"""
In the fruit sorter, what does the network do, and what do the neighbours do?
- [ ] The network names the fruit, and the neighbours check its answer. => Its naming layer was cut off. It gives only numbers.
- [x] The network decides what counts as alike, and the neighbours supply the label. => That is why new labels need no training.
- [ ] The network learns from our 18 examples, and the neighbours store what it learnt. => The network never changes. It treats an example exactly as it treats a query.

You want the sorter to recognise limes too. What must you do?
- [x] Add a few lime pictures to the examples. => Embed them and append them. Nothing else changes.
- [ ] Train the network again with limes. => It already describes a lime well enough to compare it with other things.
- [ ] Add a 1,281st number for "lime". => The numbers stand for patterns, not for classes.

Vector b is vector a with every number doubled. What is their cosine?
- [ ] 0.5 => The lengths are divided out, so their ratio plays no part.
- [ ] 0 => Zero means "identical" for a distance. For a cosine it means a right angle.
- [x] 1 => They point the same way, and the cosine sees only direction.

A query's nearest example is a lemon, with a cosine of 0.81. What does that mean?
- [ ] There is an 81% chance that the query is a lemon. => A cosine is no probability. Our query scored 0.79 with two oranges.
- [ ] 81% of their pixels match. => The cosine compares embeddings. The pixels may be quite different.
- [x] Little, taken by itself. => All these cosines are high. It is their order that decides.
"""

# %% [markdown] id="written-question"
r"""
## In your own words

The sorter calls a lemon an orange. Describe in three or four sentences how you would find out why, and how you would mend it without training anything.

Double-click the next cell to write your answer. In a class, a person marks it.
"""

# %% [markdown] id="written"
r"""
I would look at the voters and their cosines, to see what the oranges share with this lemon. The heat map would show whether the match comes from the fruit or from the belt. Then I would add a few lemon pictures that resemble the failing one, since the examples decide what things are called. I would check on other pictures that the mend broke nothing else.

**Marking guide:** 1 point for inspecting the neighbours or the heat map. 1 point for adding examples like the failing case.
"""

# %% [markdown] id="next"
r"""
---

**Next:** in [notebook 5](05_centring.ipynb) we subtract what all the pictures share, and measure whether that helps.

*MobileNetV2 is by Sandler and colleagues (2018), with weights from the timm library. The conveyor-belt lesson was inspired by a lab published by VORLUX AI.*
"""
