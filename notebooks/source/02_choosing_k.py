# %% [markdown] id="title"
r"""
# 2 · Choosing k without fooling yourself

Asking only the nearest example is like asking one stranger for directions. If that one is odd, or wrongly labelled, you are lost. So ask several, and let them vote.

But how many? That small question leads to the most important habit in machine learning: **judge a choice on data that had no part in making it.**

By the end of this notebook you will have

- written the k-nearest-neighbour vote, and seen what k does to it,
- watched a test score flatter a classifier, and learnt how to prevent that,
- chosen k by cross-validation, and put an error bar on the result.

It takes about 45 minutes.
"""

# %% id="setup"
import numpy as np

from course_utils import check, datasets, experiments, plots, validation, widgets, working
from course_utils.provided import accuracy, l2_distances  # you wrote these in notebook 1

# %% [markdown] id="voting"
r"""
## Let the neighbours vote

Sort the examples by their distance from the query, keep the first **k**, and take the commonest label among them.

| nearest first | 1st | 2nd | 3rd | 4th | 5th |
|---|---|---|---|---|---|
| distance | 1 | 2 | 3 | 8 | 9 |
| label | cat | dog | dog | ship | ship |

With k = 1 the answer is *cat*. With k = 3 it is *dog*, by two votes to one. With k = 5, *dog* and *ship* tie, so we need a rule. Ours is that the label that sorts first wins: *dog*. The rule is arbitrary, but because it is fixed, you and everyone else get the same results.

A picture is 3,072 numbers, or **dimensions**, and a page has room for two. So first watch the vote on a flat map. Each marker below is a made-up fruit, placed by two measurements (think of weight and colour). Every other spot is painted with the label that a query there would get.

**Predict:** at k = 1, how many of the examples themselves will be classified correctly? And what will the map look like when all 90 vote?
"""

# %% id="regions"
widgets.decision_regions()

# %% [markdown] id="regions-reading"
r"""
- **At k = 1** every stray example rules a little island. The classifier is perfect on its own examples, because each one is its own nearest neighbour, yet it does much worse on new fruit. Following the accidents of the examples like this is called **overfitting**.
- **At middling k** the strays are outvoted and the borders are smooth. New fruit does best here.
- **At k = 90** everyone votes on every query, so every query gets the same answer. A rule too blunt to follow the real pattern is **underfitting**.

Notice that the dashed curve, the score on the examples themselves, would have told you to choose k = 1.

### Challenge 1 of 4: `predict_knn`

Take one query at a time. Two tools help:

- `np.argsort(row, kind="stable")` gives the positions that would put `row` in order. *Stable* means that equal values keep their order.
- `np.unique(votes, return_counts=True)` gives the distinct labels, sorted, and how often each occurs.
"""


# %% id="predict_knn"
def predict_knn(distances, labels, k):
    """For each query, the commonest label among its k nearest examples.

    distances: array of shape (Q, N). labels: array of N labels, words or numbers. 1 <= k <= N.
    Returns Q labels. Of two equally near examples, the earlier counts as nearer.
    A tied vote goes to the smallest label (for words, the first in sorted order).

    Example: distances [[2, 1, 3, 9]], labels ["dog", "cat", "dog", "ship"] and k = 3 give ["dog"].
    Loops are allowed. Leave the inputs unchanged.
    """
    ### BEGIN SOLUTION
    predicted = []
    for row in distances:
        voters = np.argsort(row, kind="stable")[:k]
        names, counts = np.unique(labels[voters], return_counts=True)
        predicted.append(names[counts.argmax()])
    return np.array(predicted)
    ### END SOLUTION


# %% [markdown] id="three-sets"
r"""
## Three sets of pictures

Some of a model's numbers are filled in from the examples. Those are its **parameters**, and here they are simply the stored pictures. Others, such as k and the metric, *you* must fix beforehand. Those are **hyperparameters**.

You have just seen that the examples cannot choose k. So we divide our pictures three ways:

| set | its job | like |
|---|---|---|
| **training** | be the examples | the textbook |
| **validation** | compare hyperparameters, as often as you like | practice papers |
| **test** | measure the final choice, **once** | the exam |

CIFAR-10 comes with 50,000 training pictures, and we hold back the last 1,000 for validation. The smaller built-in set holds back 500.
"""

# %% id="load"
data = datasets.load_or_stand_in("cifar10")
widgets.download_button("cifar10")
held_back = min(1000, len(data.train) // 6)
train, valid, test = data.train[:-held_back], data.train[-held_back:], data.test
print(f"{data.title}: {len(train):,} training, {len(valid):,} validation, {len(test):,} test")

# %% [markdown] id="curve"
r"""
**Explore.** Which k and which metric would you choose? Then pick a query, raise k, and watch its voters arrive. Find one query that the vote rescues, and one that it spoils.
"""

# %% id="curve-widget"
widgets.voters_and_curve(valid, train)

# %% [markdown] id="error-bars"
r"""
More voters need not help. A few more do on the built-in pictures, but on CIFAR-10's pixels a single one is hard to beat. And at k = 2, every disagreement is a tie, and the alphabet settles it. The curve is jagged, too. Before you trust its highest point, ask how much of a bump could be luck.

## Error bars

Toss a fair coin 100 times, and you would not be surprised by 45 heads, or 55. An accuracy is the same kind of count: with other validation pictures it would come out a little differently. The typical size of that wobble is the **standard error**. For an accuracy $p$ measured on $n$ pictures it is

$$\sqrt{\frac{p\,(1 - p)}{n}}$$

About two times in three, the true accuracy lies within one standard error of the measured one. That is the shaded band above.
"""

# %% id="error-bars-run"
for n in [100, 500, 1000, 10_000]:
    print(f"On {n:>6,} pictures: 30% ± {validation.standard_error(0.30, n):.1%}")

# %% [markdown] id="flattery"
r"""
To halve an error bar you need four times the pictures. And two scores that lie within an error bar of each other are not good evidence that one setting is better.

## Why not choose on the test set?

It seems harmless: try many settings on the test set, and report the best. Let us try it, with 100 validation pictures playing the part of a small test set. We pick the best of 60 settings on those 100, then give the winner the *rest* of the validation pictures, which had no say in the choice. We repeat this 1,000 times.

**Predict:** on average, will the winner do better on the fresh pictures, the same, or worse?
"""

# %% id="settings"
ks, metrics = range(1, 31), ["l1", "l2"]
settings = [(metric, k) for metric in metrics for k in ks]
guesses = [validation.predict(valid, train, ks, metric) for metric in metrics]
right = np.concatenate(guesses) == valid.labels  # a row a setting, a column a picture

# %% id="flattery-run"
claimed, fresh = experiments.choose_and_retest(right, size=100)
plots.flattery(claimed, fresh, data)

# %% [markdown] id="folds"
r"""
Worse. Every score is part merit and part luck, and picking the highest picks out good luck along with merit. The luck does not come again. Nobody cheated, and yet the claim was too high by several points.

So the best validation score tends to flatter too. That is why the test set stays sealed until the choosing is over.

## Cross-validation

With few pictures, a validation set is small and its error bar is wide. **Cross-validation** makes every picture count. Cut the training pictures into equal runs called **folds**. Hold out each fold in turn, with all the others as the examples, and average the scores.

### Challenge 2 of 4: `split_folds`

The sizes may not divide evenly. Seven rows in three folds leaves one over, and the first fold takes it:

| round | training | validation |
|---|---|---|
| 1 | 3 4 5 6 | 0 1 2 |
| 2 | 0 1 2 5 6 | 3 4 |
| 3 | 0 1 2 3 4 | 5 6 |

Two tools help. `np.array_split(np.arange(7), 3)` cuts the indices into the three runs on the right, and `np.delete(indices, run)` gives the indices without one run.
"""


# %% id="split_folds"
def split_folds(n, n_folds):
    """Split the indices 0 to n - 1 for cross-validation. 2 <= n_folds <= n.

    Returns a list of n_folds pairs: (training indices, validation indices), each in ascending order.
    Each validation fold is an unbroken run, and the first comes first. If n does not
    divide evenly, the earliest folds get one extra index each.

    Example: n = 5 and n_folds = 2 give [([3, 4], [0, 1, 2]), ([0, 1, 2], [3, 4])].
    Loops are allowed.
    """
    ### BEGIN SOLUTION
    everything = np.arange(n)
    return [(np.delete(everything, fold), fold) for fold in np.array_split(everything, n_folds)]
    ### END SOLUTION


# %% id="folds-figure"
plots.folds(working(split_folds)(22, 5))

# %% [markdown] id="cross-task"
r"""
Read down any column: each picture is held out exactly once.

### Challenge 3 of 4: `cross_validate`

Distances are the expensive part, and they depend on neither k nor the fold. So we compute one N × N table, from every picture to every picture, and each round cuts out what it needs: the **rows** of the validation pictures and the **columns** of the training pictures.

Here is how to cut out rows 0 and 1 and columns 2 and 3. Take the rows first, then the columns:
"""

# %% id="cutting"
table = np.arange(16).reshape(4, 4)
print(table)
print(table[[0, 1]][:, [2, 3]])

# %% [markdown] id="cross-tools"
r"""
Build it from your `split_folds` and `predict_knn`, and `accuracy(predicted, actual)`, which the first cell imported.
"""


# %% id="cross_validate"
def cross_validate(distances, labels, k, n_folds):
    """The accuracy of the k-neighbour vote on each fold.

    distances: array of shape (N, N), from every picture to every picture. labels: array of N labels.
    Returns a list of n_folds accuracies, in the order of split_folds. In each round, the
    validation pictures are the queries and only the training pictures may vote.

    Example: [1.0, 0.5] means that the first fold was all right and the second half right.
    Loops are allowed. Leave the inputs unchanged.
    """
    ### BEGIN SOLUTION
    scores = []
    for training, held_out in split_folds(len(labels), n_folds):
        predicted = predict_knn(distances[held_out][:, training], labels[training], k)
        scores.append(accuracy(predicted, labels[held_out]))
    return scores
    ### END SOLUTION


# %% [markdown] id="cross-run-intro"
r"""
Now run it with L2 on 1,000 pictures, for ten values of k.

**Predict:** for one k, how far apart will the best and worst folds be?
"""

# %% id="cross-run"
few, candidates = train[:1000], [1, 3, 5, 8, 10, 12, 15, 20, 50, 100]
between, run_folds = l2_distances(few.pixels, few.pixels), working(cross_validate)
scores = {k: run_folds(between, few.labels, k, 5) for k in candidates}
plots.fold_scores(scores, few)

# %% [markdown] id="choose-task"
r"""
The grey dots for one k are several points apart, which is more than most steps from one k to the next. Any single fold could have misled you. The mean of five is steadier.

### Challenge 4 of 4: `choose_k`

Pick the k with the best mean. If two are level, take the smaller.
"""


# %% id="choose_k"
def choose_k(scores):
    """The k with the best mean accuracy. The smallest k wins a tie.

    scores: a dict from each k to its list of fold accuracies. The lists are all of one length.
    The keys may be in any order.

    Example: {1: [0.25, 0.5], 5: [0.75, 0.5], 9: [0.5, 0.25]} gives 5.
    Loops are allowed. Leave the input unchanged.
    """
    ### BEGIN SOLUTION
    return max(sorted(scores), key=lambda k: np.mean(scores[k]))
    ### END SOLUTION


# %% [markdown] id="cost"
r"""
More pictures should steady the curve further. `validation.fold_scores` does what you just did, faster: it finds each fold's 100 nearest neighbours once, and reads the vote for every smaller k from the same list.
"""

# %% id="cost-run"
more = train[:5000]
more_scores = validation.fold_scores(more.pixels, more.labels, candidates, n_folds=5)
plots.fold_scores(more_scores, more)
choose = working(choose_k)
print(
    f"Best k on {len(few):,} pictures: {choose(scores)}. On {len(more):,}: {choose(more_scores)}."
)

# %% [markdown] id="final"
r"""
The error bars have shrunk, and the accuracy has risen, because more examples mean nearer neighbours. Check whether the winning k stands clear of the runners-up, or lies within an error bar of them. If it does not stand clear, any of them is a fair choice.

Cross-validation has a price. Five folds are five experiments in place of one, and the table of distances grows with the *square* of the pictures: for 50,000 it would hold 2.5 billion numbers. So cross-validate when pictures are scarce, and use one validation set when they are plentiful.

## The exam

Our training set is plentiful, and the best k for a few of its pictures need not be best for all of them. So we go back to the 60 settings that we scored on the validation set. Take the best of them, and open the test set, once. (Notebook 1 borrowed some of its pictures, and later ones will, but only to demonstrate. Nothing was chosen by them.) With CIFAR-10 this takes a few seconds.
"""

# %% id="final-run"
best = right.mean(axis=1).argmax()
best_metric, best_k = settings[best]
answers = validation.predict(test, train, [best_k], best_metric)[0]
score = accuracy(answers, test.labels)
print(f"{best_metric.upper()} with k = {best_k}")
for name, p, n in [("Validation", right[best].mean(), len(valid)), ("Test", score, len(test))]:
    print(f"{name}: {p:.1%} ± {validation.standard_error(p, n):.1%}")

# %% [markdown] id="meaning"
r"""
## What it means

Do not be surprised if the test score is the lower one, even by a good deal. Each score has its own luck, and the validation score was also the best of 60. One time in three, luck alone exceeds an error bar, and among the built-in pictures our 500 happen to be unusually easy. The smaller the sets, the wider that gap can be.

The last line is the number to report, whether or not you like it. If you now went back and tried another k, the test set would have become a validation set, and you would need a new one.

To take with you:

- A small k follows every accident in the examples. A large k blurs the classes together.
- Train on one set, choose on a second, and report on a third, once.
- A score without its error bar is half a result.

And notice what tuning did *not* do. No k and no metric made this a good classifier, because a vote among the wrong neighbours is still wrong.
"""

# %% [markdown] id="quiz"
r"""
At k = 1, a classifier scores 100% on its own training pictures. What does that tell you?
- [x] Almost nothing. => Each picture is its own nearest neighbour. Only pictures that are not among the examples can test it.
- [ ] That k = 1 is the best choice. => The score would be 100% even with random labels, so it cannot choose k.
- [ ] That the classes are easy to tell apart. => It would be 100% however much the classes overlap.

You try 50 settings on the test set, and report the best score. What is wrong?
- [x] The score is likely to be too high. => The best of many scores includes good luck, which new pictures will not repeat.
- [ ] Nothing, since the test pictures were never examples. => They were not examples, but they chose the setting. That is a way of learning from them too.
- [ ] The chosen setting will be a bad one. => It is probably a decent setting. It is the reported score that cannot be trusted.

On 500 validation pictures, k = 5 scores 27.8% and k = 10 scores 28.2%. What follows?
- [ ] k = 10 is better, if only by a small margin. => That gap is two pictures. Compare it with the standard error.
- [x] These pictures cannot tell them apart. => The standard error is about 2 points, five times the gap.
- [ ] They are exactly equally good. => A small gap shows no difference, but it does not show that there is none.

What does five-fold cross-validation give you that one validation fold does not?
- [ ] A more accurate classifier. => The classifier is the same. It is your measurement of it that improves.
- [ ] The freedom to do without a test set. => Its scores still choose k, so the winner's score still flatters.
- [x] A steadier score. => Every picture is validated once, at the price of five experiments in place of one.
"""

# %% [markdown] id="written-question"
r"""
## In your own words

Your test score is lower than you hoped. A colleague suggests trying a few more values of k on the test set, "just to check". Explain in three or four sentences what that would cost you, and what you could do instead.

Double-click the next cell to write your answer. In a class, a person marks it.
"""

# %% [markdown] id="written"
r"""
Once the test set helps to choose k, it has become a validation set. The best of several test scores includes luck, so it would overstate how the classifier does on new pictures, and I would have no honest figure left. I should compare values of k on the validation set or by cross-validation, and report the one test score with its error bar. If I do use the test set to choose, I need fresh pictures to test on.

**Marking guide:** 1 point for saying that choosing on the test set makes its score too high. 1 point for a sound alternative: validation, cross-validation or a new test set.
"""

# %% [markdown] id="next"
r"""
---

**Next:** in [notebook 3](03_where_pixels_fail.ipynb) we find out exactly why the neighbours are wrong.

*CIFAR-10 is by Alex Krizhevsky (2009). This lesson's route was inspired by Stanford's CS231n.*
"""
