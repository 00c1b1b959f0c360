# %% [markdown] id="title"
r"""
# 1 · Pictures are numbers

You can tell a cat from a ship at a glance. Now try to write down *how*, precisely enough for a computer to follow. Pointed ears? From behind, in the dark, half under a blanket?

Nobody has managed to write those rules. This course takes the other road: collect pictures whose answers you know, and when a new picture arrives, **find the one that it looks most like**.

By the end of this notebook you will have

- seen what a picture is to a computer,
- measured how different two pictures are, in two ways,
- built a working classifier from five small functions, and found out how good it is.

It takes about 40 minutes. Run each cell with **Shift+Enter**, starting with this one.
"""

# %% id="setup"
import numpy as np

from course_utils import check, datasets, experiments, neighbours, plots, widgets, working

# %% [markdown] id="vision"
r"""
## What is vision for?

Look at a photo of a street and you do at least three things. You **name things**: a child, a ball, a van. You **relate them**: the ball is rolling in front of the van. And you **read intent**: the child is about to run after it.

Everything rests on the first. Its simplest form is **classification**: given one picture and a fixed list of **classes**, say which class it belongs to. That answer is the picture's **label**. It is enough to sort fruit, read a postcode or spot a cracked part.

A classifier that learns from examples works like this:
"""

# %% id="pipeline"
plots.pipeline()

# %% [markdown] id="pipeline-reading"
r"""
Going round that loop, to make the model less wrong each time, is called **training**. It can wait until notebook 9, because we start with a model so lazy that it skips the loop. It *memorises* the examples, and gives a new picture the label of the one that it looks most like.

## The pictures

**CIFAR-10** is a classic set of 60,000 tiny photos in ten classes. If you have not downloaded it, the next cell offers a button and carries on with a built-in set of computer-rendered objects. Everything works with either, and each figure says which it shows.
"""

# %% id="load"
data = datasets.load_or_stand_in("cifar10")
widgets.download_button("cifar10")
plots.classes(data)

# %% [markdown] id="load-reading"
r"""
Look down any column. The label stays the same while colour, angle, size and background all change. That variety is the whole difficulty.

We take up to 5,000 pictures as **examples**, whose labels the classifier may see. Another 500 are **queries**: we ask the classifier about them, and use their labels only to mark its answers.
"""

# %% id="split"
known, unseen = data.train[:5000], data.test[:500]
known.images.shape, known.images.dtype, known.labels[:3]

# %% [markdown] id="numbers"
r"""
## A picture is a box of numbers

The shape reads: pictures, rows, columns, colours. Each picture is 32 pixels by 32, and each pixel is three numbers: how much red, green and blue. Their type, `uint8`, holds whole numbers from 0 (none) to 255 (full).
"""

# %% id="numbers-figure"
plots.as_numbers(known[0])

# %% [markdown] id="flatten-task"
r"""
That is all the computer gets: 32 × 32 × 3 = 3,072 numbers.

To compare two pictures we will pair their numbers off, first with first and second with second. The rows and columns play no part in that, so we may as well lay each picture out as one long row, called a **vector**.

### Challenge 1 of 5: `flatten_images`

In the next cell, replace `raise NotImplementedError()` with your code. Run that cell, and then the check below it. The check tries your function on small cases, and shows you the smallest one that goes wrong. Try as often as you like, and unfold its hints if you are stuck.

An array's `reshape` method is the tool here. One of the sizes you give it may be `-1`, meaning "whatever is left".
"""


# %% id="flatten_images"
def flatten_images(images):
    """Lay each picture out as one row.

    images: array of shape (N, H, W, 3).
    Returns an array of shape (N, H * W * 3), with the same values in the same order.

    Example: one picture of two pixels, [[[[1, 2, 3], [4, 5, 6]]]], gives [[1, 2, 3, 4, 5, 6]].
    Loops are allowed, but not needed. Leave the input unchanged.
    """
    ### BEGIN SOLUTION
    return images.reshape(len(images), -1)
    ### END SOLUTION


# %% [markdown] id="working"
r"""
You can never be locked out by a challenge. `working(f)` hands back your function once it passes its check, and the course's own version until then.
"""

# %% id="flatten-use"
flatten = working(flatten_images)
known_rows, unseen_rows = flatten(known.images), flatten(unseen.images)
known_rows.shape, unseen_rows.shape

# %% [markdown] id="l1"
r"""
## How different are two pictures?

Here is the plainest answer. At each position, see how far apart the two numbers are. Then add those gaps up. Try it on two "pictures" of four numbers:

| | 1st | 2nd | 3rd | 4th | total |
|---|--:|--:|--:|--:|--:|
| picture $a$ | 10 | 200 | 50 | 0 | |
| picture $b$ | 13 | 196 | 50 | 12 | |
| gap, without its sign | 3 | 4 | 0 | 12 | **19** |

The total is the **L1 distance**. It is 0 for identical pictures, and grows as they differ:

$$d_1(a, b) = |a_1 - b_1| + |a_2 - b_2| + \dots + |a_D - b_D|$$

On real pictures the gaps make a picture of their own: black where the two agree, bright where they do not. Here is one query, beside its nearest example and then its furthest.
"""

# %% id="difference-figure"
by_distance, _ = neighbours.search(unseen_rows[:1], known_rows, k=len(known), metric="l1")
nearest_and_furthest = known[by_distance[0, [0, -1]]]
plots.differences(unseen[0], nearest_and_furthest)

# %% [markdown] id="wrap-question"
r"""
The nearest example leaves a dark difference picture and a small total. The furthest leaves a bright one. Notice that every pixel counts alike, whether it belongs to the object or to the background.

Before you write this yourself, there is a trap to see.

**Predict:** the first gap in the table is 10 − 13. What will NumPy make of that, when both numbers are `uint8`?
"""

# %% id="wrap"
a = np.array([10, 200, 50, 0], dtype=np.uint8)
b = np.array([13, 196, 50, 12], dtype=np.uint8)
print("as uint8: ", a - b)
print("as floats:", a.astype(float) - b.astype(float))

# %% [markdown] id="broadcast"
r"""
A `uint8` cannot hold −3, so it wraps round to 253, like a clock, and gives no warning. Two nearly equal pixels now look as different as can be. **Convert before you subtract.**

One more tool. Subtract a single row from a table, and NumPy subtracts it from *every* row. This is called **broadcasting**. Then `axis=1` adds along each row, leaving one total per row.
"""

# %% id="broadcast-demo"
table = np.array([[1, 2], [10, 20], [100, 200]])
print(table - np.array([1, 2]))
print(table.sum(axis=1))

# %% [markdown] id="l1-task"
r"""
### Challenge 2 of 5: `l1_distances`

We need the distance from every query to every example: a table with a row for each query and a column for each example. Throughout the course, Q is the number of queries, N the number of examples, and D the length of a vector.

Loop over the queries, and let broadcasting compare each one with all the examples at once. It is tempting to broadcast away that last loop too, but the array of all the differences would hold Q × N × D numbers: 7.7 billion for 500 queries and 5,000 examples.
"""


# %% id="l1_distances"
def l1_distances(queries, examples):
    """The L1 distance from every query to every example.

    queries: array of shape (Q, D). examples: array of shape (N, D). Each may be uint8 or float.
    Returns an array of shape (Q, N). Entry [i, j] is the sum of the absolute differences
    between query i and example j.

    Example: queries [[0, 0]] and examples [[3, 4], [-1, 0]] give [[7, 1]].
    One loop, over the queries, is fine. Do not loop over pairs or pixels, and do not
    build a (Q, N, D) array. Leave the inputs unchanged.
    """
    ### BEGIN SOLUTION
    examples = examples.astype(float)
    distances = np.empty((len(queries), len(examples)))
    for i, query in enumerate(queries.astype(float)):
        distances[i] = np.abs(examples - query).sum(axis=1)
    return distances
    ### END SOLUTION


# %% [markdown] id="l2"
r"""
## A second ruler

L1 is the distance that a taxi drives on a grid of streets: 3 blocks east and 4 north make 7. A bird flies straight, and by Pythagoras covers $\sqrt{3^2 + 4^2} = 5$. That is the **L2 distance**: square the gaps, add them, and take the root.

$$d_2(a, b) = \sqrt{(a_1 - b_1)^2 + (a_2 - b_2)^2 + \dots + (a_D - b_D)^2}$$

For the table above it is $\sqrt{9 + 16 + 0 + 144} = 13$. The one large gap supplies 144 of the 169.

**Predict:** point A is (0.9, 0), with one large gap from the centre. Point B is (0.55, 0.55), with two middling gaps. Which is nearer to the centre by L1? And by L2?
"""

# %% id="unit-balls"
plots.unit_balls()

# %% [markdown] id="l2-task"
r"""
The rulers disagree. The points at distance 1, called the **unit ball**, make a diamond under L1 and a circle under L2. B is outside the diamond but well inside the circle. L2 forgives many small differences and punishes one big one, while L1 counts every bit of difference the same. So the ruler, or **metric**, can change which picture is nearest.

### Challenge 3 of 5: `l2_distances`

The loop that you just wrote will do, with a small change.

**An optional extra**, if you know matrix products, is much faster. Multiply out the square: $(q - e)^2 = q^2 + e^2 - 2qe$. Summed over the D positions, the last term for all pairs at once is `queries @ examples.T`, of shape (Q, N). To line up with it, the queries' sums of squares need the shape (Q, 1), and the examples' (N,). Take care, though. Rounding can leave a result that should be 0 a hair *below* 0, and the square root of that is `nan`, "not a number".
"""


# %% id="l2_distances"
def l2_distances(queries, examples):
    """The L2 (straight-line) distance from every query to every example.

    queries: array of shape (Q, D). examples: array of shape (N, D). Each may be uint8 or float.
    Returns an array of shape (Q, N), with no NaN in it.

    Example: queries [[0, 0]] and examples [[3, 4], [-1, 0]] give [[5, 1]].
    One loop, over the queries, is fine. Do not loop over pairs or pixels, and do not
    build a (Q, N, D) array. Leave the inputs unchanged.
    """
    ### BEGIN SOLUTION
    queries, examples = queries.astype(float), examples.astype(float)
    squares = (
        (queries**2).sum(axis=1)[:, None] + (examples**2).sum(axis=1) - 2 * queries @ examples.T
    )
    return np.sqrt(np.maximum(squares, 0))
    ### END SOLUTION


# %% [markdown] id="timing"
r"""
## Why not just write loops?

Here is L1 with nothing but Python loops. It is easy to read, and it is right.

**Predict:** how many times slower is it than array code? Twice? Ten times?
"""


# %% id="loops"
def l1_with_loops(queries, examples):
    distances = np.zeros((len(queries), len(examples)))
    for i in range(len(queries)):
        for j in range(len(examples)):
            for d in range(queries.shape[1]):
                distances[i, j] += abs(int(queries[i, d]) - int(examples[j, d]))
    return distances


# %% id="timing-run"
l1, few_queries, few_examples = working(l1_distances), unseen_rows[:5], known_rows[:20]
slow = experiments.seconds(lambda: l1_with_loops(few_queries, few_examples))
fast = experiments.seconds(lambda: l1(few_queries, few_examples))
print(f"100 distances: loops {slow:.4f} s, arrays {fast:.4f} s, {slow / fast:.0f} times faster.")
print(f"All our pictures, by loops: {slow / 100 * len(unseen) * len(known) / 60:.0f} minutes.")

# %% [markdown] id="predict-task"
r"""
Both do the same arithmetic. But Python stops at every number to work out what it is and what to do with it, while NumPy decides once and runs through the whole array in compiled code.

## From distances to an answer

The **nearest-neighbour classifier** is one sentence long: *give each query the label of its nearest example.*

| distance to → | example 0: ship | example 1: cat | example 2: horse | answer |
|---|--:|--:|--:|---|
| query 0 | 9 | **2** | 5 | cat |
| query 1 | 4 | 8 | **3** | horse |

### Challenge 4 of 5: `predict_nearest`

`argmin` gives the position of the smallest value, and takes an `axis` just as `sum` does. An array can be indexed with a whole array of positions: `labels[[1, 2]]` picks two labels.
"""


# %% id="predict_nearest"
def predict_nearest(distances, labels):
    """The label of each query's nearest example.

    distances: array of shape (Q, N). labels: array of N labels, which may be words or numbers.
    Returns Q labels. If several examples are equally near, the first of them wins.

    Example: distances [[9, 2, 5], [4, 8, 3]] and labels ["ship", "cat", "horse"] give ["cat", "horse"].
    Loops are allowed. Leave the inputs unchanged.
    """
    ### BEGIN SOLUTION
    return labels[distances.argmin(axis=1)]
    ### END SOLUTION


# %% [markdown] id="accuracy-task"
r"""
### Challenge 5 of 5: `accuracy`

Last, a mark for the classifier. Its **accuracy** is the fraction of queries that it gets right. Comparing two arrays with `==` gives an array of `True` and `False`, which count as 1 and 0 in arithmetic.
"""


# %% id="accuracy"
def accuracy(predicted, actual):
    """The fraction of predictions that are right, from 0 to 1.

    predicted, actual: arrays of the same length, at least 1.

    Example: ["cat", "dog", "cat", "ship"] against ["cat", "dog", "dog", "ship"] gives 0.75.
    Loops are allowed. Leave the inputs unchanged.
    """
    ### BEGIN SOLUTION
    return np.mean(predicted == actual)
    ### END SOLUTION


# %% [markdown] id="try"
r"""
## Does it work?

Put the pieces together, on 100 queries and 1,000 examples so that it runs in a moment.

**Predict:** with ten classes, guessing gets 10% right. People get nearly all of them. Where will your classifier land?
"""

# %% id="try-run"
distances = working(l2_distances)(unseen_rows[:100], known_rows[:1000])
predicted = working(predict_nearest)(distances, known.labels[:1000])
print(f"Accuracy: {working(accuracy)(predicted, unseen.labels[:100]):.0%}")

# %% [markdown] id="scale-up"
r"""
Better than guessing, with no rule about any class anywhere in the code. And far from good.

To use all our pictures we switch to `neighbours.search`. It finds exactly the neighbours that your functions find, only faster, and returns the positions and distances of the `k` nearest examples.
"""

# %% id="scale-up-run"
scores = {}
for metric in ["l1", "l2"]:
    found, _ = neighbours.search(unseen_rows, known_rows, k=1, metric=metric)
    scores[metric.upper()] = np.mean(known.labels[found[:, 0]] == unseen.labels)
plots.accuracies(scores, unseen)

# %% [markdown] id="explore"
r"""
Both metrics are well clear of guessing, and neither is anywhere near a person. The black whiskers show how much a score like this moves by luck alone. The next notebook explains them.

A score says how often it fails. To learn *why*, look at the failures.

**Explore.** Drag the slider, or click it and use the arrow keys. Find three queries that go wrong. What do the query and its neighbours have in common, if not their class? Then find a query on which L1 and L2 disagree.
"""

# %% id="explore-widget"
widgets.nearest_pictures(unseen, known)

# %% [markdown] id="meaning"
r"""
## What it means

The neighbours share the query's **overall colour and layout**: a background of the same shade, a blob in the same place. When they share its class too, that is often because things of one class tend to have similar colours. The search is doing exactly what we asked. The trouble is that *near in pixels* is not *the same kind of thing*.

To take with you:

- A picture is a vector of numbers. Convert `uint8` before doing arithmetic on it.
- A metric turns two vectors into one distance. L1 adds the gaps. L2 adds their squares, so large gaps matter more.
- Nearest neighbour needs no training. All its work is done when a query arrives, and it can only be as good as its idea of "near".
"""

# %% [markdown] id="quiz"
r"""
What does the nearest-neighbour classifier do with its examples before any query arrives?
- [ ] It averages the pictures of each class. => Nothing is averaged. Every example is kept whole, and any one of them can be the nearest.
- [x] It only stores them. => All the work happens later, when a query is compared with every stored picture.
- [ ] It works out which pixels matter for each class. => Every pixel counts alike, always. That is one reason why it does badly.

`a` and `b` are `uint8` arrays holding 5 and 7. What is `np.abs(a - b)`?
- [ ] 2 => It would be, in a wider type. But the subtraction wraps round before `abs` sees it.
- [ ] An error, because `uint8` cannot be negative. => NumPy raises nothing here, which is what makes the mistake hard to find.
- [x] 254 => −2 wraps round to 254, which is already positive. Convert before you subtract.

Picture A differs from a query by 10 in each of four numbers. Picture B differs by 30 in one number. Which is nearer?
- [x] B by L1, and A by L2. => L1 gives 40 against 30. L2 gives 20 against 30, because it punishes the one large gap.
- [ ] B by both. => That is so for L1. For L2, square the gaps, add them and take the root.
- [ ] Whichever it is, L1 and L2 must agree. => They weigh large and small gaps differently, so they can disagree. Work both out.

Two pictures have a small L2 distance. What can you safely conclude?
- [ ] They show the same kind of thing. => Two quite different things on the same background can be close in pixels.
- [x] They have similar colours in similar places. => That is all that a pixel distance measures.
- [ ] They show the same shape, perhaps in different places. => Each pixel is compared only with the one in the same place, so a moved shape counts as different.
"""

# %% [markdown] id="written-question"
r"""
## In your own words

A friend says: "The classifier gets some pictures right, so it must have learnt something about what the objects look like." Using a query that you saw in the widget, explain in three or four sentences how it can be right without knowing that.

Double-click the next cell to write your answer. In a class, a person marks it.
"""

# %% [markdown] id="written"
r"""
It only finds the stored picture with the most similar colours in the same places. Things of one class often share colours and backgrounds, such as ships on blue water, so that picture has the right label more often than chance. One query that I tried had neighbours of several classes, all on the same pale background. So it is right when colour happens to go with the class, and wrong when it does not.

**Marking guide:** 1 point for saying that it matches colour and layout, which often go with the class. 1 point for a specific query whose neighbours support that.
"""

# %% [markdown] id="next"
r"""
---

**Next:** one neighbour can be a fluke. In [notebook 2](02_choosing_k.ipynb) several of them vote, and you learn to decide how many without fooling yourself.

*CIFAR-10 is by Alex Krizhevsky (2009). This lesson's route was inspired by Stanford's CS231n.*
"""
