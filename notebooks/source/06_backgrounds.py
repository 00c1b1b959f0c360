# %% [markdown] id="title"
r"""
# 6 · Backgrounds: what did it really learn?

You build a sorter for good and faulty fruit. It gets every test picture right. You install it, and it gets every fruit wrong.

Nothing is broken, and by the end of this notebook you will have built that very sorter. You will also have

- found out whether a match comes from the subject or from its surroundings,
- run the control experiment that says when a background is harmful and when it is not,
- measured four remedies, and checked the story on real photos.

It takes about 45 minutes.
"""

# %% id="setup"
import numpy as np

from course_utils import check, datasets, experiments, grouping, plots, widgets, working
from course_utils.provided import classify, cosine  # you wrote these in notebooks 4 and 5

# %% [markdown] id="fifteen"
r"""
## Three fruits, five places

Here are one avocado, one lemon and one orange, each rendered in five places. A data set's `.groups` holds a second fact about each picture, here its background.
"""

# %% id="fifteen-figure"
backgrounds = datasets.load("backgrounds")
fifteen = backgrounds.where(individual=1)
plots.pictures(fifteen, columns=5, captions=fifteen.names)

# %% [markdown] id="heat"
r"""
**Predict:** take the avocado in the crate. Which of the other 14 pictures has the most similar embedding? There are four more pictures of that very avocado to choose from.

**Explore.** Step through the pictures, looking at each one's nearest neighbour. Where does the match come from? Then raise the neighbour number one step at a time, and watch the two bars.
"""

# %% id="heat-widget"
widgets.match_heat_map(fifteen)

# %% [markdown] id="agreement-task"
r"""
The warmest spot is often on the fruit. But the surroundings are far larger, and as the bars show, their fainter cells add up to more.

Let us put a number on what you saw. For each picture, find its nearest other picture, and ask whether the two share a **tag**. With the fruit as the tag, that is leave-one-out accuracy at k = 1. With the background as the tag, it says how far the neighbours follow the background.

### Challenge 1 of 3: `neighbour_agreement`

You can loop, with the `cosine` that the first cell imported. Or you can get all the cosines at once: divide the rows by their lengths, `np.linalg.norm(vectors, axis=1, keepdims=True)`, and call the result `unit`. Then `unit @ unit.T` is the dot product of every row with every row: the whole N × N table. Either way, a row must not choose itself. Setting its own entry to `-np.inf` makes sure of that.
"""


# %% id="neighbour_agreement"
def neighbour_agreement(vectors, tags):
    """The share of rows whose nearest other row, by cosine, has the same tag.

    vectors: float array of shape (N, D), with N >= 2 and no row of zeros. tags: array of N tags.
    Returns a number from 0 to 1. Of equally similar rows, the first is the nearest.

    Example: [[5, 0], [5, 1], [0, 5]] with tags ["crate", "crate", "hand"] gives 2/3.
    Loops are allowed. Leave the inputs unchanged.
    """
    ### BEGIN SOLUTION
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines = unit @ unit.T
    np.fill_diagonal(cosines, -np.inf)
    return np.mean(tags[cosines.argmax(axis=1)] == tags)
    ### END SOLUTION


# %% id="agreement-run"
agreement = working(neighbour_agreement)
print(f"Same fruit:      {agreement(fifteen.vectors, fifteen.labels) * 15:.0f} of 15")
print(f"Same background: {agreement(fifteen.vectors, fifteen.groups) * 15:.0f} of 15")

# %% [markdown] id="control-task"
r"""
The neighbours follow the background every time. As a fruit classifier, this is worse than guessing. The network did nothing wrong: it describes the whole picture, and two pictures of a crate really do have more in common than two pictures of an avocado.

## The control

It is tempting to conclude that embeddings cannot recognise a fruit on a new background. But our experiment mixed two things. Each query's background was new *for that fruit*, and it was also present *with the wrong fruits*. A **control** is a second experiment that takes one of the two away.

So leave out the query's whole background. It is still new to the classifier, but now no example can match it.

### Challenge 2 of 3: `leave_one_group_out`

This is your last function with more ruled out. `groups[:, None] == groups` is an N × N table that is `True` wherever two rows share a group.
"""


# %% id="leave_one_group_out"
def leave_one_group_out(vectors, labels, groups):
    """Nearest-neighbour accuracy by cosine, when no row may use an example from its own group.

    vectors: float array of shape (N, D), with no row of zeros. labels, groups: arrays of length N.
    There are at least two groups. Returns the fraction of all N rows that get the right label.
    Of equally similar rows, the first is the nearest.

    Example: a lemon in the crate may be matched with any picture that is not in the crate.
    Loops are allowed. Leave the inputs unchanged.
    """
    ### BEGIN SOLUTION
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines = unit @ unit.T
    cosines[groups[:, None] == groups] = -np.inf
    return np.mean(labels[cosines.argmax(axis=1)] == labels)
    ### END SOLUTION


# %% [markdown] id="control-question"
r"""
The studio holds six such sets of 15, with other individual fruit, so we can repeat both experiments six times.

**Predict:** the control *removes* two examples. Will the score fall, or rise?
"""

# %% id="control-run"
control, sets = working(leave_one_group_out), [backgrounds.where(individual=n) for n in range(1, 7)]
competing = [round(15 * agreement(one.vectors, one.labels)) for one in sets]
merely_new = [round(15 * control(one.vectors, one.labels, one.groups)) for one in sets]
print("Right out of 15, leaving out the picture:   ", competing)
print("Right out of 15, leaving out its background:", merely_new)

# %% [markdown] id="faults"
r"""
It rises, in every set. The embedding knew about the fruit all along, and was being shouted down. **A new background does some harm. A background that points to the wrong label does far more.**

## The perfect sorter

Now the story from the top. You photograph good fruit on the table, where it is packed. The faulty fruit has been dropped on the floor, so you photograph it there. Then you test on *different* fruit, as notebook 2 taught you, collected in the same way.
"""

# %% id="faults-figure"
faults = datasets.load("faults")
taught = grouping.arranged(faults.train, good="table", faulty="floor")
usual = grouping.arranged(faults.test, good="table", faulty="floor")
plots.pictures(taught[::2])
print(f"Right on {grouping.score(taught, usual):.0%} of {len(usual)} new fruit.")

# %% [markdown] id="swap"
r"""
A flawless test score. Then one day a good lemon rolls onto the floor, and a mouldy one reaches the table.

**Explore.** What happens when the test fruit swap places? Then move some of the examples to the other background. How many must move before the sorter looks at the fruit? Does the *upper* bar ever warn you that something is wrong?
"""

# %% id="swap-widget"
widgets.background_follows_label(faults)

# %% [markdown] id="remedies"
r"""
With nothing moved, the swapped fruit score far below guessing. We had built a floor detector. A clue that predicts the label in your examples, but not in the world, is called a **shortcut**. The test set could not reveal it, because the test set had the same shortcut.

## Remedies

Three remedies change the pictures.

1. **Photograph as you will use it.** If the sorter will look at a table, put *every* example on that table.
2. **Mix the backgrounds**, so that each class appears on each. You just did this with the slider.
3. **Crop** to the fruit, so that little background is left. The renderer tells us exactly where the fruit is. In real life you would have to find it.
"""

# %% id="crop-figure"
cropped = grouping.arranged(faults.train.cropped, good="table", faulty="floor")
plots.pictures(cropped[::4])

# %% [markdown] id="remedies-question"
r"""
Each remedy gets 24 examples, as before, and the same two tests. `grouping.score(examples, tests)` is nearest-neighbour accuracy by cosine.

**Predict:** which remedy will recover least?
"""

# %% id="remedies-data"
swapped = grouping.arranged(faults.test, good="floor", faulty="table")
on_table = faults.train.where(group="table")
mixed = grouping.mixed(faults.train, moved=6, good="table", faulty="floor")

# %% id="remedies-run"
scores = {
    "no remedy": [grouping.score(taught, test) for test in (usual, swapped)],
    "all on the table": [grouping.score(on_table, test) for test in (usual, swapped)],
    "mixed backgrounds": [grouping.score(mixed, test) for test in (usual, swapped)],
    "cropped": [grouping.score(cropped, test.cropped) for test in (usual, swapped)],
}
plots.paired(scores, ("the usual places", "places swapped"), usual)

# %% [markdown] id="centre-task"
r"""
All three recover most of the loss. (One test fruit is four points, so do not read much into small gaps.) Cropping recovers least, as it leaves the shortcut in the corners of each picture. The other two remove it: the background no longer says anything about the label.

## A remedy without new pictures

In notebook 5, subtracting the mean removed what all the pictures shared. The pictures on *one* background share that background. So subtract from each picture the mean of its own group.

### Challenge 3 of 3: `centre_per_group`

`groups == name` is a **mask**: an array of `True` and `False`. `vectors[groups == name]` picks one group's rows, both for reading and for writing.
"""


# %% id="centre_per_group"
def centre_per_group(vectors, groups):
    """Subtract from each row the mean of the rows in its group.

    vectors: array of shape (N, D), floats or whole numbers. groups: array of length N.
    Returns a float array of shape (N, D), with the rows in their original order.

    Example: [[0, 10], [5, 5], [2, 12]] in groups ["a", "b", "a"] gives [[-1, -1], [0, 0], [1, 1]].
    Loops are allowed. Leave the inputs unchanged.
    """
    ### BEGIN SOLUTION
    centred = vectors.astype(float)
    for name in np.unique(groups):
        centred[groups == name] -= vectors[groups == name].mean(axis=0)
    return centred
    ### END SOLUTION


# %% [markdown] id="centre-fifteen"
r"""
Try it on the six sets of 15. You may smell a leak, since each mean includes the picture being tested. So we try two sources for each background's mean:

| means from | are the means of |
|---|---|
| **the set itself** | the very pictures that we are centring |
| **a mixed batch** | a batch with all the classes on that background: here, the 75 pictures outside the set |

Neither uses a label. `grouping.centred_on(pictures, batch)` does the second.
"""

# %% id="centre-tools"
per_group = working(centre_per_group)


def on_own_means(data):
    return data.with_vectors(per_group(data.vectors, data.groups))


def on_outside_means(one):
    return grouping.centred_on(one, backgrounds[~np.isin(backgrounds.names, one.names)])


# %% id="centre-run"
for name, centred in [("the set itself:", on_own_means), ("a mixed batch: ", on_outside_means)]:
    right = [round(15 * agreement(centred(one).vectors, one.labels)) for one in sets]
    print("Right out of 15, with means from", name, right)

# %% [markdown] id="centre-trap"
r"""
From none right to nearly all. The leak did flatter it, and with honest means one set is mended only in part, but the remedy is real.

It works for a reason: every background held the same mix of fruit, so its mean was "this background, with an average fruit". Now break that. Teach with all the avocados in the crate, all the lemons in the hand and all the oranges on the plate, and test at the market and on the worktop.

**Predict:** the crate's mean is now the mean of six avocados in a crate. What is left when you subtract it?
"""

# %% id="centre-trap-data"
one_each = grouping.arranged(backgrounds, avocado="crate", lemon="hand", orange="plate")
elsewhere = backgrounds[np.isin(backgrounds.groups, ["market", "worktop"])]
from_mixed_batch = grouping.centred_on(one_each, backgrounds)

# %% id="centre-trap-run"
trap = {
    "not centred": grouping.score(one_each, elsewhere),
    "means from the set itself": grouping.score(on_own_means(one_each), on_own_means(elsewhere)),
    "means from a mixed batch": grouping.score(from_mixed_batch, on_own_means(elsewhere)),
}
plots.accuracies(trap, elsewhere)

# %% [markdown] id="centre-sorter"
r"""
The middle bar is close to guessing. When background and label coincide, subtracting the background **erases the label** with it. The remedy needs a batch of pictures from each background with **a similar mix of classes**. They need no labels, but they must exist.

Here is our table-and-floor sorter, with and without such a batch.
"""

# %% id="centre-sorter-run"
ways = {
    "no remedy": lambda data: data,
    "means from the set itself": on_own_means,
    "means from a mixed batch": lambda data: grouping.centred_on(data, faults.train),
}
scores = {
    name: [grouping.score(way(taught), way(test)) for test in (usual, swapped)]
    for name, way in ways.items()
}
plots.paired(scores, ("the usual places", "places swapped"), usual)

# %% [markdown] id="leaf"
r"""
The mixed batch mends it. But why is the middle pair not down at guessing, as it was just now? The average faulty fruit *has* been erased with the floor. What is left is how each fruit differs from its class, and here that still helps: faults come in three kinds, so one mouldy fruit can find another. That is a lucky accident of these pictures, and the swapped score shows that you cannot lean on it.

## The lemon with a leaf

A distraction need not be a whole background. Go back to the 18 belt examples, centred, and show them a lemon that still has its leaves. (We picked this one: of 64 leafy lemons, it alone behaves as you are about to see. Two are kept aside to teach with, and the other 61 are counted below.)

**Explore.** It is right at k = 1. What happens at k = 3? Find two ways to mend it: by ticking examples out, and by ticking new ones in. Which would you trust tomorrow?
"""

# %% id="leaf-widget"
eighteen, leaves = datasets.load("belt").part("picked"), datasets.load("leaves")
leafy, extras = leaves.part("query"), leaves.part("extra")
widgets.tick_examples(leafy, eighteen, extras)

# %% id="leaf-run"
before, after = eighteen.examples, eighteen.examples + extras.examples
for examples, k in [(before, 1), (before, 3), (after, 3)]:
    answer = classify(examples, leafy.vectors[0], k, centre=1)
    others = [classify(examples, vec, k, centre=1) for vec in leaves.part("pool").vectors]
    print(f"{len(examples)} examples, k = {k}: {answer:7}", end=" ")
    print(f"(and {others.count('lemon')} of {len(others)} other leafy lemons right)")

# %% [markdown] id="bags"
r"""
We cannot be sure that the leaves are to blame, but the voters show the gap. Only one example was both a lemon and much like this query, so at k = 3 it was outvoted. Removing the rivals mends this query at the expense of their class. Another k mends it too, but k should be chosen on many pictures, never on one. The direct remedy is to **add examples of the case that fails**, and two were enough, for this lemon and for a few of the others.

## Real fruit, real bags

So far we designed the scenes ourselves. Here are real photos, taken by someone else for another purpose: fruit on one grey surface, with and without a plastic bag. The bag plays the part of the background. Each score is the average of 200 draws of six examples a class.

First the shortcut: teach it apples in bags and bare oranges, then swap. (These cells need the download, and do nothing without it.)
"""

# %% id="bags-load"
widgets.download_button("bags", "model")
have_bags = datasets.available("bags", vectors=True)
if have_bags:
    bags = datasets.load("bags")
    shortcut = grouping.arranged(bags.train, apple="bagged", orange="bare")
    plots.pictures(shortcut[::20].first_of_each(3))

# %% id="bags-swap"
if have_bags:
    for apple, orange in [("bagged", "bare"), ("bare", "bagged")]:
        test = grouping.arranged(bags.test, apple=apple, orange=orange)
        result = experiments.random_draws(shortcut, test, draws=200)
        print(f"Tested on {apple} apples and {orange} oranges: {result.raw.mean():.1%}")

# %% [markdown] id="bags-control"
r"""
Then the control and the remedy. Teach it three fruits, *all* in bags, and test on bare ones. Here the bag is no shortcut, only a difference between teaching and use, and both batches hold a mix of fruit.
"""

# %% id="bags-centre"
if have_bags:
    bagged, bare = bags.train.where(group="bagged"), bags.test.where(group="bare")
    print(f"Raw: {experiments.random_draws(bagged, bare, draws=200).raw.mean():.0%}")
    means = {
        "the examples' mean": None,
        "their own mean": bare.vectors.mean(axis=0),
        "the mean of other bare fruit": bags.train.where(group="bare").vectors.mean(axis=0),
    }
    for name, mean in means.items():
        result = experiments.random_draws(bagged, bare, draws=200, test_mean=mean)
        print(f"Centred, with the bare fruit losing {name}: {result.centred.mean():.0%}")

# %% [markdown] id="meaning"
r"""
The real photos tell the same story, as those cells show once you have the download. The shortcut looks nearly perfect, then falls far below guessing. A mere change of setting costs much less. Centring everything on the examples' mean makes that worse, and giving each setting its own mean nearly removes it.

## What it means

- An embedding describes the whole picture. Neighbours follow whatever differs most, and that may not be what you care about.
- A test set collected like the examples shares their shortcuts. Test on another day, in another place.
- The surest remedy is in the examples: photograph as you will use it, and let nothing but the subject give away the label.
- When a case fails, look at its neighbours. Then add examples like it.
"""

# %% [markdown] id="quiz"
r"""
Every good part was photographed on the table, and every faulty one on the floor. A test set collected in the same way scores 100%. What do you know?
- [x] It can tell these two piles apart, somehow. => Swap the places to find out which.
- [ ] It can see faults, since it had never met the test parts. => The parts were new, but the shortcut was the same.
- [ ] It has memorised its examples. => Memorising would fail on new parts. It has learnt a rule that does carry over, but it may be the wrong one.

A sorter has learnt the background in place of the fault. Which change to its examples mends that?
- [ ] Ten times as many pictures, collected in just the same way. => More of the same makes the floor no less reliable as a clue.
- [ ] A larger k. => All the extra voters would be on the same background too.
- [x] Both kinds of part on each background. => Then the background says nothing about the label.

Lemons with leaves keep going wrong. What should you try first?
- [x] Add a few lemons with leaves. => It takes a minute. Their neighbours will show you which gap in the examples to fill.
- [ ] Train the network again on fruit with leaves. => That is slow, and needs far more pictures. The gap is in the examples.
- [ ] Change k until this lemon comes out right. => That fits k to one picture, and may break others.

When is it safe to subtract each background's own mean?
- [ ] Always, since it uses no labels. => If a background holds only one class, its mean holds that class too.
- [x] When each background holds a similar mix. => Then the means differ only by the background.
- [ ] When each class has a background all of its own. => That is the very case in which it erases the label.
"""

# %% [markdown] id="written-question"
r"""
## In your own words

You are to teach a sorter to spot cracked mugs. The cracked ones are kept in the repair room, and the good ones in the shop. Describe in three or four sentences how you would photograph them, and how you would test the result.

Double-click the next cell to write your answer. In a class, a person marks it.
"""

# %% [markdown] id="written"
r"""
I would bring both kinds to the place where the sorter will be used, and photograph them under the same light, so that nothing but the crack gives away the label. If that were impossible, I would photograph both kinds in both rooms. I would test on different mugs, on another day. That test would include good mugs in the repair room and cracked ones in the shop, to expose any shortcut.

**Marking guide:** 1 point for examples in which the background does not follow the label. 1 point for a test on new mugs that could expose a shortcut (swapped places, or another sitting).
"""

# %% [markdown] id="next"
r"""
---

**Next:** in [notebook 7](07_your_own_photos.ipynb) you teach a classifier from your own photos, and find out whether it has taken a shortcut.

*The bag photos are by Jose Luis Rojas Aranda (2019). The five backgrounds and the lemon with a leaf were inspired by a lab published by VORLUX AI.*
"""
