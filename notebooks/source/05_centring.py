# %% [markdown] id="title"
r"""
# 5 · Centring: subtract what everything shares

Describe a friend as "has two eyes, a nose and a mouth", and you have said something true and useless. What helps is how they *differ* from the average face.

Embeddings have the same problem, and there is a one-line remedy. This notebook is about that remedy, and just as much about how to find out whether a clever idea really works.

By the end you will have

- centred embeddings on their mean, and seen what that does to the cosines,
- scored a classifier that has only 18 pictures, by leaving one out,
- tested the idea on hundreds of random draws, and decided how far to trust it.

It takes about 40 minutes.
"""

# %% id="setup"
from pathlib import Path

import numpy as np

from course_utils import check, datasets, experiments, plots, widgets, working
from course_utils.provided import (  # you wrote these in notebook 4
    cosine,
    mean_vector,
    nearest,
    vote,
)

# %% [markdown] id="alike"
r"""
## Everything looks alike

Take the rendered conveyor-belt pictures, and work out the cosine of every pair.

**Predict:** a cosine can be anything from −1 to 1. What will be typical for two *different* fruits, such as an orange and an avocado?
"""

# %% id="alike-figure"
belt = datasets.load("belt")
plots.cosines({"raw embeddings": belt.vectors}, belt)

# %% [markdown] id="idea"
r"""
Even different fruits score far above 0, and the two heaps overlap. There are two reasons. This network's numbers are never negative, so no two of its vectors can point apart. And every picture here shows a roundish thing on a belt, so every vector says so, loudly.

## Move the origin

An angle depends on where you stand. From far away, all the houses of a village lie in one direction. From the village square they lie all around you. Here are six made-up vectors of two numbers:
"""

# %% id="idea-figure"
toy = np.array([[4, 6], [4.5, 6.5], [3.5, 5.5], [6, 4], [6.5, 4.8], [5.5, 3.2]])
plots.centring(toy, ["lemon"] * 3 + ["orange"] * 3)

# %% [markdown] id="subtract-task"
r"""
Subtracting the mean from every vector moves us to the village square. This is **centring**. The mean above is (5, 5), so:

| | a lemon | an orange | their cosine |
|---|---|---|--:|
| raw | (4, 6) | (6, 4) | 48 / 52 = 0.92 |
| centred | (−1, 1) | (1, −1) | −2 / 2 = −1 |

The points have not moved relative to each other, so their L1 and L2 distances are just as they were. Only the angles change.

### Challenge 1 of 3: `subtract_mean`

The query has to move with the examples, by the same amount. That amount is the mean of the *examples*, which is all that we know before a query arrives. The first cell imported `mean_vector` for you.
"""


# %% id="subtract_mean"
def subtract_mean(vectors, query):
    """Centre the vectors and the query, both on the mean of the vectors.

    vectors: array of shape (N, D). query: array of shape (D,).
    Returns a pair: (centred vectors, centred query), in the same shapes.

    Example: [[0, 10], [2, 12]] and [5, 5] give ([[-1, -1], [1, 1]], [4, -6]).
    Loops are allowed, but not needed. Leave the inputs unchanged.
    """
    ### BEGIN SOLUTION
    mean = mean_vector(vectors)
    return vectors - mean, query - mean
    ### END SOLUTION


# %% id="subtract-figure"
centred, _ = working(subtract_mean)(belt.vectors, belt.vectors[0])
plots.cosines({"raw": belt.vectors, "centred": centred}, belt)

# %% [markdown] id="classify-task"
r"""
Now 0 means something: "no more alike than any two of these pictures". Pairs of one fruit are mostly above it, and pairs of different fruits mostly below.

The two heaps' average cosines are further apart than before. But both heaps have also grown wider, and they still overlap. A nicer histogram does not prove a better classifier, so let us build one and count.

### Challenge 2 of 3: `classify`

Join the pieces: shift the examples and the query, find the `nearest(examples, vec, k)`, and let them `vote(neighbours)`. Both functions are imported.

So that a slider can move it smoothly, `centre` is an *amount*. At 0 nothing is subtracted, at 1 the whole mean, and at 0.5 half of it. `subtract_mean` cannot do that, so work out the mean here. `np.array([each["vec"] for each in examples])` gives the vectors as one array. `nearest` wants dicts again, and `{**each, "vec": shifted}` is a copy of one with a new vector.
"""


# %% id="classify"
def classify(examples, vec, k, centre):
    """The label that the k nearest examples give to vec, after centring.

    examples: a list of dicts with "label", "name" and "vec". vec: array of shape (D,).
    centre: a number from 0 to 1 (True counts as 1). Every vector v, including vec, becomes
    v - centre * mean, where mean is the mean of the examples' vectors.
    Neighbours and ties are as in nearest and vote.

    Example: if the mean is [4, 2] and centre is 0.5, then [5, 5] becomes [3, 4].
    Loops are allowed. Leave the inputs unchanged: make new dicts for the shifted examples.
    """
    ### BEGIN SOLUTION
    shift = centre * mean_vector(np.array([each["vec"] for each in examples]))
    shifted = [{**each, "vec": each["vec"] - shift} for each in examples]
    return vote(nearest(shifted, vec - shift, k))
    ### END SOLUTION


# %% [markdown] id="query"
r"""
Try it with k = 3 on the 18 examples from notebook 4, and the lemon that they called an orange.
"""

# %% id="query-run"
taught, query = belt.part("picked"), belt.part("query")
label_of = working(classify)
for amount in [0, 1]:
    answer = label_of(taught.examples, query.vectors[0], 3, amount)
    print(f"centre = {amount}: the {query.labels[0]} is called {answer}")

# %% [markdown] id="leave-task"
r"""
Mended, with no new examples. But one query is an anecdote.

## Leave one out

With only 18 pictures we cannot spare a validation set. So take cross-validation to its limit, with one picture per fold: hide a picture, classify it with the other 17, put it back, and go on to the next.

The hidden picture stands in for one that has not been taken yet, so it must have **no part in anything** that classifies it. Clearly it must not vote. Less clearly, it must not be in the mean either. If it were, subtracting the mean would subtract a little of that picture from every example, and you would be scoring something that cannot happen in real use. Information that slips across like this is called a **leak**.

### Challenge 3 of 3: `leave_one_out`

Your `classify` works out the mean of whatever list it is given. Hand it the right list, and there is no leak. `examples[:i] + examples[i + 1:]` is a new list without item `i`.
"""


# %% id="leave_one_out"
def leave_one_out(examples, k, centre):
    """The fraction of examples that are classified correctly by all the others.

    examples: a list of two or more dicts with "label", "name" and "vec". Names may repeat.
    k, centre: as in classify.
    The example being classified neither votes nor has any part in the mean.
    The others keep their order.

    Example: if 3 of 4 examples get their own label, the result is 0.75.
    Loops are allowed. Leave the inputs unchanged.
    """
    ### BEGIN SOLUTION
    right = 0
    for i, hidden in enumerate(examples):
        others = examples[:i] + examples[i + 1 :]
        right += classify(others, hidden["vec"], k, centre) == hidden["label"]
    return right / len(examples)
    ### END SOLUTION


# %% id="leave-run"
score = working(leave_one_out)
for amount in [0, 1]:
    print(f"centre = {amount}: {score(taught.examples, 3, amount) * 18:.0f} of 18 right")

# %% [markdown] id="explore"
r"""
**Explore.** The square on the right has a row and a column for each picture, coloured by their cosine. In a perfect world only the three outlined blocks would be blue, and every dot would lie inside them.

1. Drag **centring** slowly from 0 to 1. What happens to the square? When does the query change its mind?
2. Is centring better for *every* **k**?
3. Switch **functions** to *mine*, and your own code marks the pictures. (If you edit it, run this cell again.)
"""

# %% id="explore-widget"
widgets.centring(taught, query, classify, leave_one_out)

# %% [markdown] id="picked"
r"""
Raw, the square is blue all over. Centred, the three fruits stand out as blocks, and the score goes up. It is a convincing demonstration, and you should be suspicious of it.

## These 18 pictures were picked

We searched through random sets of 18 until we found one that goes from 15 right to 17, and we picked the query in the same way. That is a fair way to *illustrate* an effect, and no way at all to *measure* one. It is the flattery of notebook 2 again: choose by a score, and you choose the luck in it too.

Here is a fair test. Draw six examples of each fruit at random, classify all the remaining pictures, raw and centred, and repeat 300 times.

**Predict:** the picked set gained 2 in 18, which is 11 percentage points. What will the average draw gain?
"""

# %% id="draws-run"
on_belt = experiments.random_draws(belt, per_class=6, k=3)
plots.draws(on_belt)

# %% [markdown] id="real"
r"""
About half a point. On this belt, centring does harm nearly as often as it helps. Had we shown you only the 18, you would have left believing something that is not so.

## Does it hold on other pictures?

So far we have seen one rendered belt. Now repeat the experiment on ten classes of tiny pictures, and on phone photos of oranges, lemons and avocados in real shops. The shop photos come in near-identical bursts, so we teach from their training part and score on their separate test part.

Without the downloads, the built-in tiny pictures stand in for CIFAR-10 and the shop photos are left out.
"""

# %% id="real-tiny"
widgets.download_button("cifar10", "grocery", "model")
tiny = datasets.load_or_stand_in("cifar10", vectors=True)
results = [on_belt, experiments.random_draws(tiny.train[:5000], tiny.test[:500], k=3)]

# %% id="real-shop"
if datasets.available("grocery", vectors=True):
    shop = datasets.load("grocery").only("orange", "lemon", "avocado")
    plots.pictures(shop.train.first_of_each(2))
    results.append(experiments.random_draws(shop.train, shop.test, k=3))

# %% id="real-figure"
plots.draws(*results)

# %% [markdown] id="real-reading"
r"""
Compare the panels. How much centring gains depends on the pictures. On the ten tiny classes it helps in most draws. On the shop photos, if you have them, it loses more often than it wins.

Why would it ever hurt? Centring removes what the examples share, and so magnifies *whatever is left*. If what is left is the fruit, good. If it is the lighting, the shelf or the angle, those are magnified too. And the mean of a few examples is itself only a rough estimate.

## Optional: check someone else's figures

This lesson was inspired by a lab from VORLUX AI, which publishes the embeddings of its own fruit photos under CC BY 4.0. It reports 15 of 18 right raw and 17 centred, a mean cosine of 0.79 within a class and 0.71 between classes, and 8 of 15 on a second list, `fondos`, of fruit on five backgrounds.

You now have the tools to check that. Save [fruta-vectores.json](https://vorluxai.com/data/labs/fruta-vectores.json) in the folder that holds this notebook, and run the next cell. We have not been able to try that file ourselves, so the cell tries several values of k. Do any of them give the published counts?
"""

# %% id="published"
if Path("fruta-vectores.json").exists():
    score = working(leave_one_out)
    for name, items in datasets.read_vectors("fruta-vectores.json").items():
        print(name, experiments.summary(items, score), sep="\n")
else:
    print("There is no fruta-vectores.json beside this notebook, so there is nothing to check.")

# %% [markdown] id="meaning"
r"""
## What it means

- Embeddings from one network share a large common part. Centring removes it, and the cosines spread out.
- Whatever you work out from the examples, even a mean, must be worked out without the picture being tested.
- A picked demonstration shows that something *can* happen. Random draws show how often it does.

**Centring is a thing to measure, not a law.** It costs one line, and with `leave_one_out` you can try it both ways on your own pictures. Just remember that on 18 pictures, a difference of one or two can be luck.
"""

# %% [markdown] id="quiz"
r"""
What is centring for?
- [ ] Moving the fruit to the middle of the picture. => It acts on the vectors. The pictures are not touched.
- [x] Removing what all the vectors share. => The cosine then compares what differs, which may or may not help.
- [ ] Giving every vector the same length. => The cosine already ignores lengths. Centring changes directions.

What does centring do to the L2 distance between two vectors?
- [x] Nothing. => Both move by the same amount, so their difference is unchanged. Only angles change.
- [ ] It spreads the classes further apart. => The histogram of cosines spreads out, but the points keep their places relative to each other.
- [ ] It shrinks it, as the vectors get shorter. => Each vector's distance from the origin shrinks. Their distance from each other does not.

When leaving one out, which pictures make the mean?
- [ ] All 18, since the mean uses no labels. => Even without its label, the hidden picture would shape the examples. A new picture could not do that.
- [ ] Those of the hidden picture's own class. => That would use the very label that you are trying to predict.
- [x] The other 17. => The hidden picture stands in for one that has not been taken yet.

On your own 18 pictures, centring takes the score from 15 to 17. What should you conclude?
- [ ] Centring adds about 11 points. => That is two pictures. The random draws showed how much of such a gain can be luck.
- [x] It may help here. => A small test can suggest an effect, but it takes more pictures to measure one.
- [ ] Centring can at least do no harm. => It did harm in about four draws in ten on the belt.
"""

# %% [markdown] id="written-question"
r"""
## In your own words

A blog post shows one set of pictures on which centring raises the accuracy, and concludes that you should always centre. Write a reply of three or four sentences, using your results from this notebook.

Double-click the next cell to write your answer. In a class, a person marks it.
"""

# %% [markdown] id="written"
r"""
One set shows that centring can help, not how often it does, especially if the set was picked. Our picked 18 gained 11 points, yet 300 random draws from the same belt gained about half a point, and lost in about four draws in ten. The gain also differed between data sets. So I would measure it both ways on my own pictures, with the tested picture left out of the mean.

**Marking guide:** 1 point for saying that one set, or a picked one, is weak evidence. 1 point for citing the random draws, and advising measurement.
"""

# %% [markdown] id="next"
r"""
---

**Next:** centring magnifies whatever differs between pictures. In [notebook 6](06_backgrounds.ipynb), that turns out to be the background.

*The shop photos are from the Grocery Store data set of Klasson, Zhang and Kjellström (2019). CIFAR-10 is by Alex Krizhevsky (2009).*
"""
