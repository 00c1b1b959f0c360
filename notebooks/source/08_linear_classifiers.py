# %% [markdown] id="title"
r"""
# 8 · Linear classifiers: keep the lesson, not the pictures

You can tell a ship from a frog without leafing through every ship that you have ever seen. A nearest-neighbour classifier cannot. It keeps all its examples and consults them for every query, so the more it knows, the slower it gets.

The last three notebooks build the opposite: a classifier that boils its examples down to a fixed set of numbers, and then throws the examples away. This notebook is about what those numbers *do*. Notebook 9 measures how good they are, and notebook 10 finds good ones.

By the end of this notebook you will have

- turned a picture into a score for each class, by multiplying and adding,
- seen the same numbers as templates and as lines, and set some by hand,
- found a simple problem that no such classifier can solve.

It takes about 35 minutes.
"""

# %% id="setup"
import numpy as np

from course_utils import check, datasets, plots, widgets, working

# %% [markdown] id="by-hand"
r"""
## A score for each class

Start with a picture of just four grey pixels, each from 0 (black) to 10 (white). The question is which part of it is bright: the **top**, the **left** or the **diagonal**.

Give each class a **weight** for every pixel. A positive weight says "brightness here speaks for me", and a negative one says "brightness here speaks against me". Multiply each pixel by its weight, and add up. For the class *top*:

| | top left | top right | bottom left | bottom right | sum |
|---|--:|--:|--:|--:|--:|
| pixel | 9 | 7 | 2 | 4 | |
| weight | 1 | 1 | −1 | −1 | |
| product | 9 | 7 | −2 | −4 | **10** |

That sum of products is the **dot product**, which you met inside the cosine. Last, add the class's **bias**, a head start or a handicap that is the same for every picture. The bias of *top* is −2, so its **score** is 8.

Every class does the same with its own numbers, and **the highest score wins**. That is the whole of a **linear classifier**.

**Predict:** the weights for *diagonal* are 1, −1, −1, 1, and its bias is 1. What does it score? Does it beat *top*?
"""

# %% id="by-hand-figure"
x = np.array([9, 7, 2, 4])
toy_W = np.array([[1, 1, -1, -1], [1, -1, 1, -1], [1, -1, -1, 1]])  # a row for each class
toy_b = np.array([-2, 0, 1])
plots.scoring(toy_W, toy_b, x, ["top", "left", "diagonal"])

# %% [markdown] id="scores-task"
r"""
*Top* wins, with 8 against 0 and 5. Scores can be any size and either sign. For choosing a class, only their order matters.

### Challenge 1 of 3: `linear_scores`

Now score many pictures at once. By custom the arrays have one-letter names:

| name | holds | shape |
|---|---|---|
| `X` | N pictures, each a row of D numbers | (N, D) |
| `W` | the weights: a row for each of K classes | (K, D) |
| `b` | a bias for each class | (K,) |
| the result | a row for each picture, a column for each class | (N, K) |

You need the dot product of every picture with every class. `A @ B` gives the dot product of every *row* of `A` with every *column* of `B`, and `.T` turns an array's rows into columns.
"""


# %% id="linear_scores"
def linear_scores(W, b, X):
    """Every class's score for every picture.

    W: float array of shape (K, D). b: array of shape (K,). X: array of shape (N, D).
    Returns an array of shape (N, K).

    Example: W = [[1, -1], [2, 0]], b = [0, 10] and X = [[3, 1]] give [[2, 16]].
    Loops over pictures or classes are allowed, but not over pixels. Leave the inputs unchanged.
    """
    ### BEGIN SOLUTION
    return X @ W.T + b
    ### END SOLUTION


# %% id="scores-run"
score = working(linear_scores)
three = np.array([[9, 7, 2, 4], [8, 1, 9, 0], [7, 2, 1, 9]])  # bright top, left and diagonal
print(score(toy_W, toy_b, three))
print("Winning columns:", score(toy_W, toy_b, three).argmax(axis=1))

# %% [markdown] id="templates"
r"""
Each picture scores highest in its own column.

## Each row is a template

Look at the first figure again. Laid out in a square, the weights for *top* look like a picture with a bright top. A row of `W` is a **template**, and the dot product measures how well a picture matches it.

That suggests a way to get weights for real pictures with no cleverness at all. Let each class's template be its **average picture**.
"""

# %% id="load"
data = datasets.load_or_stand_in("cifar10")
widgets.download_button("cifar10")
train, valid = data.train[:-500][:5000], data.train[-500:]

# %% id="averages"
W = np.array([train.only(label).pixels.mean(axis=0) / 255 for label in data.classes])
plots.images(W.reshape(-1, 32, 32, 3), data.classes, data, columns=10)

# %% [markdown] id="averages-predict"
r"""
The details have averaged away, and left a blur of each class's usual colours. Now use these ten rows as the weights, with every bias at 0, on 500 pictures that had no part in them.

**Predict:** all these weights are positive, and some templates are brighter than others. What might go wrong?
"""

# %% id="no-bias"
X, classes = valid.pixels / 255, np.array(data.classes)
plots.predictions(classes[score(W, np.zeros(10), X).argmax(axis=1)], valid)

# %% [markdown] id="bias"
r"""
The brightest template wins most of the time, whatever the picture shows, because larger weights make larger sums. It needs a handicap, and that is what a bias is for.

How large a handicap? Take off **half the sum of the template's squares**. Try it on a picture of one pixel, with the value 3:

| template | dot product | bias | score | distance to the picture |
|---|--:|--:|--:|--:|
| dark: 2 | 6 | −2 | **4** | **1** |
| bright: 6 | 18 | −18 | 0 | 3 |

The bright template had the larger dot product, but with the handicap the *nearer* one wins. That always happens, so the highest score now picks the nearest template by notebook 1's L2 distance.

(Why, if you like algebra: for a pixel $x$ and a weight $w$, the squared gap is $(x - w)^2 = x^2 - 2\,(wx - \tfrac12 w^2)$. Add that up over the pixels. The $x^2$ part is the same for every class, and the brackets add up to the score.)
"""

# %% id="with-bias"
b = -0.5 * (W**2).sum(axis=1)
plots.predictions(classes[score(W, b, X).argmax(axis=1)], valid)

# %% [markdown] id="lines"
r"""
Now every class gets a turn, and the accuracy is well above the 10% of guessing. This classifier is a nearest-neighbour search among just ten pictures. It is not a good one yet, but nothing says that a template has to be an average. Notebook 10 finds better ones.

## Each row is also a line

For a second way to see the same numbers, go back to the made-up fruit of notebook 2. Each has two measurements, so each class has two weights and a bias:

$$\text{score} = w_1 x_1 + w_2 x_2 + b$$

Think of the score as the height of a tilted sheet of glass above the map. The places where it is 0 form a straight line, and the weights point straight up the slope.

**Explore.** The sliders are laid out like the classifier itself, with a row for each class.

1. Move only **lemon b**. Does the lemon's line turn, or slide? What about **lemon w₁**?
2. Raise all three biases by 1. What happens on the left, and what happens on the right?
3. Point each arrow at its own fruit, then fine-tune. Can you get 50 of the 60 right?
"""

# %% id="lines-widget"
widgets.move_the_lines()

# %% [markdown] id="lines-reading"
r"""
- **The weights turn a line, and the bias slides it.** With no bias, every line would have to pass through the middle.
- **Only differences between scores matter.** Raising all the biases together moves all three lines, and changes no answer.
- **Every border is straight.** It lies where two sheets of glass cross. There are none of the islands that k = 1 drew around stray examples, so some strays stay wrong whatever you do.

With 3,072 pixels in place of two measurements we can no longer draw the map, but the borders are just as flat.

## What a line cannot do

**Predict:** suppose that lemons come in two kinds, small and pale or large and dark, while oranges are small and dark or large and pale. That makes four tidy clouds that do not overlap. How many of the clouds can the best straight border get right?
"""

# %% id="limit-figure"
plots.one_line()

# %% [markdown] id="trick"
r"""
On the left, for comparison, each class keeps to its own side, and one line is enough. On the right is our puzzle, and the best line gets three clouds out of four. Nearest neighbours would find this problem easy, but a linear classifier has one template for each class, and no one template fits two opposites.

Pictures are full of such opposites: a dark thing on a light ground and a light thing on a dark ground, or a horse facing left and a horse facing right. The way out is the one that you took in notebook 4, which is to describe the picture with better numbers.

## The bias trick

Carrying both `W` and `b` around is a nuisance, and a neat trick gets rid of it. Give every picture one extra "pixel" that is always 1. The weight on that pixel is then added to every score, which is just what the bias did:

| | | | | | extra | sum |
|---|--:|--:|--:|--:|--:|--:|
| pixel | 9 | 7 | 2 | 4 | **1** | |
| weight | 1 | 1 | −1 | −1 | **−2** | |
| product | 9 | 7 | −2 | −4 | **−2** | 8 |

### Challenge 2 of 3: `append_ones`

First the pictures. `np.column_stack([A, v])` puts the values of `v` in a new column, to the right of the table `A`.
"""


# %% id="append_ones"
def append_ones(X):
    """X with one more column, all ones, at the end.

    X: array of shape (N, D). Returns an array of shape (N, D + 1).

    Example: [[5, 6], [7, 8]] gives [[5, 6, 1], [7, 8, 1]].
    Loops are allowed, but not needed. Leave the input unchanged.
    """
    ### BEGIN SOLUTION
    return np.column_stack([X, np.ones(len(X))])
    ### END SOLUTION


# %% [markdown] id="fold-task"
r"""
### Challenge 3 of 3: `fold_bias`

Now the weights. Each class's bias has to land in the column that will meet the ones.
"""


# %% id="fold_bias"
def fold_bias(W, b):
    """W with the biases as one more column, at the end.

    W: array of shape (K, D). b: array of shape (K,). Returns an array of shape (K, D + 1).

    Example: W = [[1, 2], [3, 4]] and b = [-1, 0.5] give [[1, 2, -1], [3, 4, 0.5]].
    Loops are allowed, but not needed. Leave the inputs unchanged.
    """
    ### BEGIN SOLUTION
    return np.column_stack([W, b])
    ### END SOLUTION


# %% id="trick-run"
longer_X, longer_W = working(append_ones)(X), working(fold_bias)(W, b)
print("The same scores as before:", np.allclose(longer_X @ longer_W.T, score(W, b, X)))
print(f"The classifier keeps {len(longer_W)} × {longer_W.shape[1]:,} = {longer_W.size:,} numbers.")
print(f"Neighbours would keep {len(train):,} × 3,072 = {train.pixels.size:,}.")

# %% [markdown] id="meaning"
r"""
## What it means

The whole classifier is now `X @ W.T`. For ten classes of 32×32 pictures it has 30,730 numbers, whether it learnt from fifty pictures or from all 50,000 of CIFAR-10. Those numbers are its **parameters**.

- A score is a dot product plus a bias, and the highest score wins.
- A row of weights is a template to match, and also a slope across the map. The borders between classes are straight.
- Its size and its speed do not depend on the number of examples. The price is one template for each class.

You have just set nine parameters by hand, and it took some fiddling. Nobody is going to do that with 30,730.
"""

# %% [markdown] id="quiz"
r"""
A linear classifier learns from ten times as many pictures. What happens to the time that it takes to classify one?
- [ ] It grows about tenfold. => That is true of nearest neighbours. This classifier never looks at its examples again.
- [ ] It falls, as the weights are better. => Better weights take just as long to multiply.
- [x] It stays the same. => The weights have other values, but there are just as many of them.

A class has a negative weight on one pixel. What does that say?
- [x] Brightness there lowers its score. => The pixel is multiplied by the weight, so the brighter it is, the more it takes away.
- [ ] That the class ignores that pixel. => It would ignore the pixel if the weight were 0.
- [ ] That its score will always be negative. => The score adds up all the pixels and the bias. This is only one term.

You add 5 to the bias of every class. Which predictions change?
- [ ] Those that were close calls. => The gaps between the scores are just as they were, even the small ones.
- [x] None of them. => Every score rises by 5, so the highest is still the highest.
- [ ] Those for dark pictures. => A bias adds the same amount whatever the picture is.

With the bias folded in, how many parameters classify embeddings of 1,280 numbers into 3 classes?
- [ ] 3,840 => That is 3 × 1,280, the weights alone. The biases are parameters too.
- [ ] 3,841 => There is one column of ones, but each class has its own weight for it.
- [x] 3,843 => Each of the 3 classes has 1,280 weights and a bias.
"""

# %% [markdown] id="written-question"
r"""
## In your own words

A sorter has two classes. *Ripe* bananas are yellow. *Reject* holds both the unripe ones, which are paler, and the rotten ones, which are darker. Its only measurement is brightness. Explain in three or four sentences why a linear classifier must fail here, and suggest a remedy.

Double-click the next cell to write your answer. In a class, a person marks it.
"""

# %% [markdown] id="written"
r"""
With two classes and one measurement, a linear classifier has a single border: everything brighter goes to one class and everything darker to the other. The rejects lie on both sides of the ripe bananas, so wherever that border is, one kind of reject is wrong, or the ripe ones are. I would split *reject* into *unripe* and *rotten*, so that each gets a row of weights of its own. A better measurement would work too, such as the distance from the ideal brightness.

**Marking guide:** 1 point for saying that one straight border, or one template, cannot cover both sides. 1 point for a remedy that works: more classes, better measurements, or nearest neighbours.
"""

# %% [markdown] id="next"
r"""
---

**Next:** for a computer to do the fiddling, it needs one number that says how bad the weights are. [Notebook 9](09_losses.ipynb) builds two.

*CIFAR-10 is by Alex Krizhevsky (2009). This lesson's route was inspired by Stanford's CS231n.*
"""
