# %% [markdown] id="title"
r"""
# 9 · Losses: one number for how wrong

In the game of hunt the thimble, someone calls "warmer" or "colder" at every step, and you soon find it. If they only ever said "not found yet", you would be there all night.

A computer that hunts for good weights needs that voice. It is called a **loss**: one number that is high when the weights are bad, and that falls a little whenever they get a little better.

By the end of this notebook you will have

- written the two classic losses, the hinge and the cross-entropy,
- added a penalty that keeps the weights small, and seen why one is needed,
- met a formula that is right on paper and fails on a computer, and mended it.

It takes about 45 minutes.
"""

# %% id="setup"
import numpy as np

from course_utils import check, datasets, plots, widgets, working
from course_utils.linear import toys
from course_utils.provided import linear_scores  # you wrote this in notebook 8

# %% [markdown] id="counting"
r"""
## Why not just count the mistakes?

Take 15 of the made-up fruit, and a decent linear classifier for them. From here on a label is a class *number*, so that it can pick out a column of the scores: 0 is avocado, 1 is lemon and 2 is orange.

We move one slider of notebook 8, the lemon's bias, slowly from end to end, and count the mistakes as we go.

**Predict:** what shape will the graph have?
"""

# %% id="counting-figure"
fruit, kinds = toys.three_fruits(15)
decent_W, biases = np.array([[-1.7, -1.0], [0.1, 1.6], [1.6, -0.6]]), np.linspace(-5, 5, 400)
tried = [linear_scores(decent_W, np.array([0, bias, 0]), fruit) for bias in biases]
mistakes = [np.sum(scores.argmax(axis=1) != kinds) for scores in tried]
plots.curves("15 made-up fruit", "the lemon's bias", biases, {"mistakes": mistakes})

# %% [markdown] id="hinge"
r"""
A staircase. Stand almost anywhere on it and take a small step, and the count does not change, so it cannot tell you which way to go. A near miss and a wild miss count the same. We need to ask *how far* from right each answer is.

## The hinge loss

Here is a rule: **the right class should beat every other class by at least 1.** That required lead is the **margin**. Each wrong class is charged the amount by which the lead falls short:

$$\text{shortfall} = \max(0,\; \text{wrong score} - \text{right score} + \text{margin})$$

A picture's loss is the sum of its shortfalls. Here are two pictures, with the right class's score in bold:

| picture | avocado | lemon | orange | shortfalls | loss |
|---|--:|--:|--:|---|--:|
| a lemon | −1 | **2** | 1.5 | avocado: none, as it is 3 behind. Orange: 1.5 − 2 + 1 = 0.5 | 0.5 |
| an orange | 1 | 3 | **0.5** | avocado: 1 − 0.5 + 1 = 1.5. Lemon: 3 − 0.5 + 1 = 3.5 | 5 |

The first picture is classified correctly, and still pays a little, because it was close. The loss of a whole set is the mean over its pictures, here 2.75. (You will also see this called the *multiclass SVM loss*.)

### Challenge 1 of 4: `hinge_loss`

Two plain loops will do. To manage without them, you need three tools: picking one column from each row, standing those values up as a column, and `np.maximum`.
"""

# %% id="picking"
two_scores, two_labels = np.array([[-1, 2, 1.5], [1, 3, 0.5]]), np.array([1, 2])
picked = two_scores[np.arange(2), two_labels]  # row 0 at column 1, and row 1 at column 2
print(picked)
print(two_scores - picked[:, None])  # as a column, each value meets its own row
print(np.maximum(0, [-2, 0.5]))  # compares each value with 0


# %% id="hinge_loss"
def hinge_loss(scores, labels, delta=1.0):
    """The shortfalls, summed over each picture's wrong classes, then averaged over the pictures.

    scores: array of shape (N, K). labels: array of N class numbers, from 0 to K - 1.
    delta: the margin. Returns one number.

    Example: scores [[-1, 2, 1.5], [1, 3, 0.5]] and labels [1, 2] give 2.75.
    Loops are allowed. Leave the inputs unchanged.
    """
    ### BEGIN SOLUTION
    right = np.arange(len(labels)), labels
    shortfalls = np.maximum(0, scores - scores[right][:, None] + delta)
    shortfalls[right] = 0
    return shortfalls.sum(axis=1).mean()
    ### END SOLUTION


# %% id="hinge-figure"
hinge = working(hinge_loss)
panels = {"mistakes": mistakes, "hinge loss": [hinge(scores, kinds) for scores in tried]}
plots.curves("15 made-up fruit", "the lemon's bias", biases, panels)

# %% [markdown] id="scaling"
r"""
The stairs have become a valley, whose sides say "warmer" at every step. It looks smooth, but it is many short straight pieces. Each shortfall alone lies flat at 0 and then swings upwards, like a door on a hinge, and that gives the loss its name.

## Too many perfect answers

The weights below get three fruit right with room to spare, so their hinge loss is 0.

**Predict:** what will the loss be if we multiply all the weights by 10? And by 0.25?
"""

# %% id="scaling-run"
easy, easy_labels = np.array([[-1, 0], [0, 1], [1, 0]]), np.array([0, 1, 2])
perfect_W, factors = np.array([[-2, 0], [0, 2], [2, 0]]), [0.25, 0.5, 1, 10]
for factor in factors:
    print(f"weights × {factor:<4}  loss {hinge(easy @ (factor * perfect_W).T, easy_labels):.2f}")

# %% [markdown] id="penalty-task"
r"""
Shrink the weights too far, and the leads drop below the margin. But enlarge them as much as you like and the loss stays at 0. Worse, the margin can be *bought*: any lead, however slim, passes 1 if you inflate the weights enough, though not one answer has changed. A lead should have to be earned.

So we add a charge for size, the **L2 penalty**: the sum of the squares of all the weights, times a **strength** that we choose.

Squaring has a second effect. On the picture (1, 1, 1, 1), these two rows give the same score:

| weights | score | sum of squares |
|---|--:|--:|
| 2, 0, 0, 0 | 2 | 4 |
| 0.5, 0.5, 0.5, 0.5 | 2 | 1 |

The penalty prefers the second, which listens a little to every pixel and stakes nothing on any one of them. That makes it harder to fit the accidents of the examples. Holding a model back like this is called **regularisation**, and the strength is a hyperparameter, as k was.

### Challenge 2 of 4: `l2_penalty`
"""


# %% id="l2_penalty"
def l2_penalty(W, strength):
    """strength times the sum of the squares of all the weights.

    W: array of shape (K, D). strength: a number, 0 or more. Returns one number.

    Example: W = [[1, -2], [0, 3]] and strength = 0.5 give 7.
    A loop over the rows is allowed, but not over every weight. Leave the inputs unchanged.
    """
    ### BEGIN SOLUTION
    return strength * np.sum(W**2)
    ### END SOLUTION


# %% id="penalty-run"
penalty = working(l2_penalty)


def total(W, margin, strength):
    return hinge(easy @ W.T, easy_labels, margin) + penalty(W, strength)


for factor in factors:
    print(f"weights × {factor:<4}  loss + penalty {total(factor * perfect_W, 1, 0.1):6.2f}")

# %% [markdown] id="margin"
r"""
Now one of them wins: the smallest weights that still keep the margin.

You may wonder why the margin is 1, and whether it needs tuning too. It does not. Ask for a margin of 10, and weights ten times as large will meet it. That only changes the units, like measuring in millimetres. The shortfalls grow 10 times and the squares of the weights 100 times, so we divide the strength by 10 to keep the balance. Then every total is exactly ten times what it was above:
"""

# %% id="margin-run"
for factor in [2.5, 5, 10, 100]:
    print(f"weights × {factor:<4}  loss + penalty {total(factor * perfect_W, 10, 0.01):7.2f}")

# %% [markdown] id="softmax-task"
r"""
The same classifier wins. The margin and the strength are two handles on one thing, so we fix the margin at 1 and tune the strength.

## From scores to probabilities

The second loss starts from another wish. A score of 2 means nothing by itself. We would rather hear "67% lemon".

Probabilities have to be positive and add up to 1, and **softmax** gets there in two steps. First raise $e \approx 2.718$ to the power of each score, which makes them all positive and keeps their order. Then divide each by the total.

| | avocado | lemon | orange | total |
|---|--:|--:|--:|--:|
| score | 0 | 2 | 1 | |
| $e^{\text{score}}$ | 1 | 7.39 | 2.72 | 11.11 |
| probability | 0.09 | 0.67 | 0.24 | 1 |

**Predict:** add 1,000 to all three scores. What *should* happen to the probabilities? What will the computer say?
"""

# %% id="overflow"
for row in [np.array([0, 2, 1]), np.array([1000, 1002, 1001])]:
    with np.errstate(all="ignore"):  # or NumPy would warn us of what we are about to see
        print(row, "→", np.exp(row).round(2), "→", (np.exp(row) / np.exp(row).sum()).round(2))

# %% [markdown] id="shift"
r"""
They should not change. Adding to a power multiplies the result, just as $10^{2+3} = 10^2 \times 10^3$. So adding 1,000 to every score multiplies each $e^{\text{score}}$ by $e^{1000}$, and the total too, and the division cancels it. But a float cannot hold anything much beyond $e^{709}$. It **overflows** to `inf`, and `inf / inf` is `nan`, "not a number", which spoils every sum that it touches.

The same fact is the cure. Since shifting a row changes nothing, first **subtract the row's highest score** from all of it. (1000, 1002, 1001) becomes (−2, 0, −1), and nothing can overflow.

### Challenge 3 of 4: `softmax`

Each row is a picture, with a maximum and a total of its own. With `axis=1, keepdims=True`, `max` and `sum` give a column of shape (N, 1), which lines up with the rows.
"""


# %% id="softmax"
def softmax(scores):
    """Each row of scores as probabilities that add up to 1.

    scores: array of shape (N, K), of any size and either sign. Returns an array of shape (N, K).

    Example: [[0, 2, 1], [1000, 1000, 0]] gives about [[0.09, 0.67, 0.24], [0.5, 0.5, 0]].
    Loops are allowed. Leave the input unchanged.
    """
    ### BEGIN SOLUTION
    amounts = np.exp(scores - scores.max(axis=1, keepdims=True))
    return amounts / amounts.sum(axis=1, keepdims=True)
    ### END SOLUTION


# %% [markdown] id="softmax-predict"
r"""
**Predict:** shifting the scores changes nothing. What about *multiplying* them, as larger weights would?
"""

# %% id="softmax-run"
probabilities = working(softmax)
for factor in [0.1, 1, 5]:
    print(f"scores × {factor:<3} →", probabilities(factor * np.array([[0, 2, 1]]))[0].round(2))

# %% [markdown] id="entropy"
r"""
The winner is the same, but larger weights make the classifier *surer*. So take "99%" with a pinch of salt. It reflects the size of the weights, and is no promise of being right 99 times in 100.

## The cross-entropy loss

Look at the probability $p$ that went to the **right** class. The loss is $-\log p$, which you can read as *surprise* at learning the truth. The **log** of a number is the power of $e$ that gives it: $e^2 = 7.39$, so $\log 7.39 = 2$. In NumPy it is `np.log`.

| $p$ of the right class | 1 | 0.67 | 0.1 | 0.01 | 0.001 |
|---|--:|--:|--:|--:|--:|
| loss | 0 | 0.4 | 2.3 | 4.6 | 6.9 |

Being sure and right is free, and being sure and wrong is very dear. The mean of this over the pictures is the **cross-entropy**, often called the *softmax loss*.

One trap remains. If the right class is 1,000 behind, its probability is too small for a float and **underflows** to 0, whose log is minus infinity. So do not form the probability at all. Two facts about logs let us skip it:

- The log undoes the power, so the log of $e^{\text{right score}}$ is just the right score.
- Dividing numbers subtracts their logs. The lemon's $\log(7.39 \div 11.11)$ is 2 − 2.4.

$$-\log \frac{e^{\text{right score}}}{\text{total}} \;=\; \log(\text{total}) - \text{right score}$$

Here is the whole recipe, on the lemon above:

| step | result |
|---|--:|
| Shift the scores, as in `softmax` | −2, 0, −1 |
| Raise $e$ to each, and add up | 0.14 + 1 + 0.37 = 1.5 |
| Take the log | 0.4 |
| Subtract the right class's *shifted* score, which is 0 | **0.4** |

### Challenge 4 of 4: `cross_entropy`
"""


# %% id="cross_entropy"
def cross_entropy(scores, labels):
    """The mean, over the pictures, of -log(the probability of the right class).

    scores: array of shape (N, K): scores, not probabilities. labels: array of N class numbers.
    Returns one number, which is finite however large or far apart the scores are.

    Example: [[0, 2, 1]] with labels [1] gives about 0.41. [[0, -1000]] with labels [1] gives 1000.
    Loops are allowed. Leave the inputs unchanged.
    """
    ### BEGIN SOLUTION
    shifted = scores - scores.max(axis=1, keepdims=True)
    totals = np.exp(shifted).sum(axis=1)
    return np.mean(np.log(totals) - shifted[np.arange(len(labels)), labels])
    ### END SOLUTION


# %% [markdown] id="sanity"
r"""
Here is a quick test that is worth knowing by heart. Training will start with every weight at 0, so that every score is 0.

**Predict:** with ten classes, what are the two losses then?
"""

# %% id="sanity-run"
entropy = working(cross_entropy)
blank, any_label = np.zeros((1, 10)), np.array([3])
print(f"hinge {hinge(blank, any_label):.2f}, cross-entropy {entropy(blank, any_label):.2f}")

# %% [markdown] id="explore"
r"""
Nine rivals are each short by 1, and the right class has a probability of 0.1. If your training ever starts from other values, look for a bug.

## The two side by side

**Explore.** This picture has a single pixel, whose value is 1, so its three scores are also the three weights. Each curve shows what would happen if all three were scaled together.

1. Raise the **lemon score** to 4. Which loss reaches 0? Which is never quite satisfied?
2. Leave it there, and move the **avocado score** between −4 and 2. Which loss notices? Then raise the **margin**.
3. Put the lemon score back to 1, the avocado to −1 and the margin to 1, and raise the **strength**. What happens to the best size for the weights?
"""

# %% id="explore-widget"
widgets.two_losses()

# %% [markdown] id="real"
r"""
The hinge is **satisfied** once the margin is met, and then ignores the picture. The cross-entropy **always wants more**: on a picture that is already right, it would enlarge the weights for ever. The penalty pulls the other way, and the stronger it is, the smaller the weights at which the two balance.

## On pictures

Finally, score the ten average pictures of notebook 8 with your losses.

**Predict:** we scale that classifier's weights and biases together, from nearly nothing upwards. What will the accuracy do? And the losses?
"""

# %% id="load"
data = datasets.load_or_stand_in("cifar10")
widgets.download_button("cifar10")
train, valid = data.train[:-500][:5000], data.train[-500:]
averages = np.array([train.only(label).pixels.mean(axis=0) / 255 for label in data.classes])
matches = linear_scores(averages, -0.5 * (averages**2).sum(axis=1), valid.pixels / 255)
matches /= matches.std(axis=1).mean()  # so that a picture's scores are about 1 apart
truth = np.searchsorted(data.classes, valid.labels)  # words to class numbers

# %% id="real-figure"
scales = np.linspace(0.02, 3, 30)
panels = {
    "share right": [np.mean((scale * matches).argmax(axis=1) == truth) for scale in scales],
    "hinge loss": [hinge(scale * matches, truth) for scale in scales],
    "cross-entropy": [entropy(scale * matches, truth) for scale in scales],
}
plots.curves(f"The average-picture classifier · {data.title}", "weights ×", scales, panels)

# %% [markdown] id="real-reading"
r"""
The accuracy cannot tell these classifiers apart, since they all give the same answers. The losses can. They start near 9 and 2.3, fall as the classifier gains confidence, and rise again once it is surer than it has any right to be.

A loss can rank pictures, too. Each caption below gives the true label and the cross-entropy, and then the classifier's answer.
"""

# %% id="extremes"
each = [entropy(matches[[n]], truth[[n]]) for n in range(len(valid))]
plots.easiest_and_hardest(each, np.take(data.classes, matches.argmax(axis=1)), valid)

# %% [markdown] id="meaning"
r"""
Look at the backgrounds. An average picture is mostly background, so that is what decides, just as in notebook 6. The cheap pictures have their own class's usual surroundings. The dear ones have another class's, and they are the ones that training will try hardest to mend.

## What it means

What we shall minimise has two parts:

$$\underbrace{\text{mean loss on the training pictures}}_{\text{fit the examples}} \;+\; \underbrace{\text{strength} \times \text{sum of squared weights}}_{\text{but stay modest}}$$

- Accuracy is what we care about, but it is flat almost everywhere. A loss is a stand-in that has slopes.
- The hinge asks for a margin and then rests. The cross-entropy asks for probability and never rests. Their values are in different units, so compare classifiers trained with them by accuracy.
- Shift before `exp`, and never take the log of something that may have been rounded to 0.
"""

# %% [markdown] id="quiz"
r"""
The right class scores 5, and the two others score 4.5 and 1. With a margin of 1, what is the hinge loss?
- [ ] 0 => The answer is right, but one lead is less than the margin.
- [x] 0.5 => The first rival is only 0.5 behind, which is 0.5 short. The second is far enough behind.
- [ ] 1.5 => That counts the right class as its own rival, which adds 1.

Some weights have a hinge loss of 0. You double them all. What happens?
- [x] Only the penalty changes. => Every lead doubles, so there is still no shortfall. The penalty is four times what it was.
- [ ] The hinge loss goes below 0. => A shortfall is never below 0, so neither is the loss.
- [ ] Some of the predictions change. => Doubling every score keeps their order.

Why does softmax subtract each row's highest score first?
- [ ] To make the probabilities add up to 1. => Dividing by the total does that, with or without the shift.
- [ ] To make the classifier less sure of itself. => The shift cancels in the division. It is scaling that changes how sure it is.
- [x] To keep `exp` from overflowing. => On paper it changes nothing. On a computer it keeps every power at 1 or below.

Before any training, with ten classes and all weights at 0, your cross-entropy is 230. What is the likeliest cause?
- [ ] The pictures are hard to tell apart. => With all weights at 0, the pictures have no effect on the scores.
- [x] It is a sum over 100 pictures. => Each picture should cost −log 0.1 = 2.3, and so should their mean.
- [ ] The penalty is much too strong. => The penalty on weights of 0 is 0, whatever its strength.
"""

# %% [markdown] id="written-question"
r"""
## In your own words

A friend asks: "If accuracy is what you want, why train on some other number? And why add a penalty that can only make the fit worse?" Answer both questions in three or four sentences.

Double-click the next cell to write your answer. In a class, a person marks it.
"""

# %% [markdown] id="written"
r"""
A small change to the weights almost never changes the accuracy, so accuracy cannot say which way to move them. A loss measures how far each answer is from right, so it responds to small improvements. The penalty does make the fit to the training pictures worse, but what matters is new pictures. Small weights, spread over many pixels, are less able to follow the accidents of the examples, and the validation set shows how much penalty helps.

**Marking guide:** 1 point for saying that accuracy is flat, while a loss responds to small changes. 1 point for tying the penalty to new pictures or overfitting, or to choosing among weights that fit equally well.
"""

# %% [markdown] id="next"
r"""
---

**Next:** we have a voice that says "warmer". In [notebook 10](10_gradient_descent.ipynb) we follow it.

*CIFAR-10 is by Alex Krizhevsky (2009). This lesson's route was inspired by Stanford's CS231n.*
"""
