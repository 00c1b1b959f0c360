# %% [markdown] id="title"
r"""
# 10 · Gradient descent: learning is walking downhill

You are on a hillside in thick fog, and you want to reach the valley. You cannot see it. But you can feel which way the ground tilts under your feet, take a step down, and feel again.

The loss is the height of the ground, and the weights are where you stand. This notebook turns that walk into code. **You need no calculus:** we find every slope with arithmetic first.

By the end you will have

- measured slopes by nudging, worked them out by formula, and checked one against the other,
- trained two classifiers with your own functions, and looked at what they learnt,
- compared every method in the course, and decided which to use when.

It is the longest notebook, so it comes in two parts: about 45 minutes for the four challenges, and about 25 for putting them to work.
"""

# %% id="setup"
from functools import partial
from time import perf_counter

import numpy as np

from course_utils import check, datasets, experiments, linear, plots, validation, widgets, working
from course_utils.provided import (  # you wrote these in notebook 9
    cross_entropy,
    hinge_loss,
    l2_penalty,
    softmax,
)

# %% [markdown] id="prepare"
r"""
## Part 1: which way is down?

We split the pictures as in notebook 2. Then `linear.prepare` does three things. It centres them on the mean training picture, as in notebook 5. It scales them all by one factor, to a typical length of 10, so that the numbers are of a handy size. And it appends the 1 of the bias trick.

Each set then has its rows in `.X` and its class numbers in `.labels`. Its `.scores(W)` is short for `X @ W.T`, and `.accuracy(W)` is the share that those scores get right.
"""

# %% id="load"
data = datasets.load_or_stand_in("cifar10")
widgets.download_button("cifar10", "model")
held_back = min(1000, len(data.train) // 6)
train, valid, test = linear.prepare(data.train[:-held_back], data.train[-held_back:], data.test)
print(f"{data.title}: {len(train):,} training, {len(valid):,} validation, {len(test):,} test")

# %% [markdown] id="random"
r"""
### First idea: stumble about

Shake all 30,730 weights a little, at random. If the loss falls, stay there. If not, go back. This is **random search**. To keep it quick we use 500 of the training pictures, and start from weights of 0.

**Predict:** the hinge loss starts at 9, and guessing gets 10% right. Where will 300 tries get us?
"""

# %% id="random-run"
few, rng = train[:500], np.random.default_rng(0)


def loss_on_few(W):
    return hinge_loss(few.scores(W), few.labels)


start, stumbled = perf_counter(), few.zero_weights()
random_losses = [loss_on_few(stumbled)]
for _ in range(300):
    trial = stumbled + 0.01 * rng.standard_normal(stumbled.shape)
    loss = loss_on_few(trial)
    if loss < random_losses[-1]:
        stumbled = trial
    random_losses.append(min(loss, random_losses[-1]))
random_seconds = perf_counter() - start
print(f"Loss {random_losses[-1]:.2f}. Validation accuracy {valid.accuracy(stumbled):.1%}.")

# %% [markdown] id="slope"
r"""
Better than guessing, but not good. In 30,730 directions at once, a random step is almost exactly *sideways*, and each try tells us only "yes" or "no". We should feel the ground before we step.

### A slope is a nudge and a division

Take a loss with a single weight, $w^2$, and stand at $w = 3$. Nudge $w$ a little each way, and see what the loss does:

| nudge $h$ | loss at $3 - h$ | loss at $3 + h$ | rise | run, $2h$ | rise ÷ run |
|--:|--:|--:|--:|--:|--:|
| 1 | 4 | 16 | 12 | 2 | **6** |
| 0.1 | 8.41 | 9.61 | 1.2 | 0.2 | **6** |
"""

# %% id="slope-figure"
plots.slope(w=3, h=1)

# %% [markdown] id="numerical-task"
r"""
The **slope** is 6: near here, the loss changes 6 times as fast as the weight does. A positive slope means that raising the weight raises the loss. Try the same at $w = 5$ and you get 10, and at $w = -1$ you get −2. **The slope of $w^2$ is $2w$.** We shall need that later.

For most curves, the answer is only right when the nudge is tiny, so we use $h$ = 0.00001.

With many weights, nudge **one at a time** and hold the rest still. That gives a slope for each weight, in an array of the same shape as `W`. This array is the **gradient**. For the loss $w_1^2 + w_2^2$ at (3, −1), it is (6, −2). Found in this way, by nudging, it is called a **numerical gradient**.

### Challenge 1 of 4: `numerical_gradient`

The argument `f` is itself a function: call `f(W)` to get the loss at `W`. The loop `for place in np.ndindex(W.shape)` visits every position of an array of any shape, and `W[place]` is the weight there.
"""


# %% id="numerical_gradient"
def numerical_gradient(f, W, h=1e-5):
    """The slope of f for each weight, found by nudging that weight by h each way.

    f: a function that takes an array shaped like W, and returns one number.
    W: array of any shape, which may hold whole numbers. Returns a float array of the same shape.

    Example: if f is the sum of squares, W = [3, -1] gives about [6, -2].
    Loops are allowed. Leave W unchanged.
    """
    ### BEGIN SOLUTION
    slopes = np.zeros(W.shape)
    for place in np.ndindex(W.shape):
        nudge = np.zeros(W.shape)
        nudge[place] = h
        slopes[place] = (f(W + nudge) - f(W - nudge)) / (2 * h)
    return slopes
    ### END SOLUTION


# %% [markdown] id="descent-task"
r"""
### Step against the gradient

Where a slope is positive, lower that weight. Where it is negative, raise it. Where it is steep, move further. One line does all three:

$$\text{new } W = W - \text{step size} \times \text{gradient}$$

The gradient points straight *uphill*, hence the minus. The **step size**, also called the *learning rate*, is ours to choose. Here it is 0.1, on $w^2$:

| step | $w$ | slope, $2w$ | new $w$ |
|--:|--:|--:|---|
| 1 | 3 | 6 | 3 − 0.6 = 2.4 |
| 2 | 2.4 | 4.8 | 2.4 − 0.48 = 1.92 |

The steps shorten by themselves as the ground levels out. This is **gradient descent**.

### Challenge 2 of 4: `gradient_descent`
"""


# %% id="gradient_descent"
def gradient_descent(gradient, W, step_size, steps):
    """Where W ends up after some steps against the gradient.

    gradient: a function that takes weights, and returns their slopes in the same shape.
    W: float array of any shape, the starting point. steps: a whole number, 0 or more.
    Call gradient once for each step.

    Example: if gradient gives 2 * W, then W = [3], step_size = 0.1 and steps = 2 give [1.92].
    Loops are allowed. Leave the caller's W unchanged.
    """
    ### BEGIN SOLUTION
    for _ in range(steps):
        W = W - step_size * gradient(W)
    return W
    ### END SOLUTION


# %% [markdown] id="steps-predict"
r"""
Your two functions together can now walk down any smooth loss. Try them on $w^2$, whose bottom is at 0.

**Predict:** work out the first step from $w = 3$ with a step size of 1. What will the second step do? And with a step size of 1.5?
"""

# %% id="steps-run"
by_nudging, descend = working(numerical_gradient), working(gradient_descent)
slope_of_square = partial(by_nudging, lambda w: np.sum(w**2))  # partial fills in the first argument
for size in [0.01, 0.3, 1, 1.5]:
    visited = [descend(slope_of_square, np.array([3.0]), size, steps)[0] for steps in range(7)]
    print(f"step size {size:<4}", *(f"{w:7.2f}" for w in visited))

# %% [markdown] id="landscape"
r"""
Too small a step crawls. A good one arrives in a few moves. At 1, each step jumps clean across the valley, to the same height on the other side. Beyond that it lands *higher* up, where the slope is steeper, so the next jump is longer still. This is **divergence**. The direction was right every time, but a slope only describes the ground close by.

**Explore.** Here is a real classifier with just two weights, so that its whole loss fits on a map. Each band of colour is ground of about one height, as on a walker's map. The red path is 30 steps of gradient descent. (From here on, *softmax* is short for the cross-entropy loss.)

1. Raise the **step size**. Which value settles in the fewest steps? When does the path begin to bounce?
2. With a step size of 0.5, raise the **strength** of the penalty. Where does the bottom move to?
3. Can you make it diverge with a strength of 0? And with a strength of 0.5?
"""

# %% id="landscape-widget"
widgets.loss_landscape(descend)

# %% [markdown] id="cost"
r"""
The path sets off straight across the bands, which is not straight towards the bottom. The narrow direction of the valley limits the step size, and then progress along it is slow.

The penalty draws the bottom towards the middle, where both weights are 0. It also makes true divergence possible. Our two losses never get steeper than a fixed amount, so alone they can only bounce. The penalty is a $w^2$, which gets steeper without end.

### Nudging is too slow

Two weights need four losses for each step. Our picture classifier has 30,730 weights.

**Predict:** how long would one step take, even on our 500 pictures?
"""

# %% id="cost-run"
one_loss = experiments.seconds(lambda: loss_on_few(stumbled), repeats=10)
nudging_seconds = 2 * stumbled.size * one_loss
print(f"One loss takes {one_loss * 1000:.1f} ms, and one gradient needs {2 * stumbled.size:,}.")
hours = 1000 * nudging_seconds / 3600
print(f"One step: {nudging_seconds:.0f} s. A thousand: {hours:.0f} hours.")

# %% [markdown] id="hinge-steps"
r"""
We need to *work out* the slopes, as we did with $2w$. A gradient from a formula is called **analytic**.

### The gradient of the hinge loss, in three steps

A weight changes a score, and the score changes the loss. We take those links one at a time, for one lemon whose two measurements are $x$ = (1, 2).

**Step 1: how does each score move the loss?** Imagine raising each score by 0.01.

| class | weights | score | shortfall | if this score rises by 0.01 | slope |
|---|---|--:|--:|---|--:|
| avocado | −1, 0 | −1 | 0 | it is still far behind, so nothing changes | **0** |
| **lemon** | 1, 0.5 | 2 | | the orange's shortfall shrinks by 0.01 | **−1** |
| orange | 0.5, 0.5 | 1.5 | 0.5 | its shortfall grows by 0.01 | **+1** |

So each wrong class that has a shortfall gets +1, and the right class gets −1 *for each of them*. Call these the **score slopes**.

**Step 2: how does each weight move its score?** The lemon's score is $w_1 \times 1 + w_2 \times 2$. Raise $w_2$ by 0.01, and the score rises by 0.02. A weight moves its score as fast as *the measurement that it multiplies*, and moves no other class's score at all.

**Step 3: multiply.** If a weight moves the score 2 times as fast, and the score moves the loss −1 times as fast, then the weight moves the loss −2 times as fast. (This is the *chain rule*.) So **each row of the gradient is that class's score slope times the picture**:

| class | score slope × (1, 2) |
|---|---|
| avocado | (0, 0) |
| lemon | (−1, −2) |
| orange | (1, 2) |

Do not take our word for it. Ask your nudging function:
"""

# %% id="hinge-by-nudging"
toy_W, toy_X, lemon = np.array([[-1, 0], [1, 0.5], [0.5, 0.5]]), np.array([[1.0, 2]]), np.array([1])
print(by_nudging(lambda W: hinge_loss(toy_X @ W.T, lemon), toy_W).round(3))

# %% [markdown] id="hinge-task"
r"""
Stepping *against* this gradient **adds a little of the picture to the right class's template, and takes a little from each template that came too close.** That is all that learning is here.

### Many pictures at once

Add a second picture: an avocado with $x$ = (3, 1). Its scores are −3, 3.5 and 2, so *both* rivals have a shortfall. Each gets +1, and the avocado gets −2. With a row for each picture, the score slopes make a table, `slopes`:

| picture | its row of `X` | avocado | lemon | orange |
|---|---|--:|--:|--:|
| the lemon | (1, 2) | 0 | −1 | 1 |
| the avocado | (3, 1) | −2 | 1 | 1 |

The loss is a mean over the pictures, so its gradient is the mean of theirs. Do step 3 for each picture, add up, and divide by 2. For each class, that reads down its column:

| class | step 3, for both pictures | sum | mean |
|---|---|---|---|
| avocado | 0 × (1, 2) − 2 × (3, 1) | (−6, −2) | (−3, −1) |
| lemon | −1 × (1, 2) + 1 × (3, 1) | (2, −1) | (1, −0.5) |
| orange | 1 × (1, 2) + 1 × (3, 1) | (4, 3) | (2, 1.5) |

Multiplying and adding like this is just what `@` does. `slopes.T @ X` gives all the sums at once, and its shape is that of `W`: (K, N) @ (N, D) makes (K, D).
"""

# %% id="two-pictures"
two_X, two_labels = np.array([[1.0, 2], [3, 1]]), np.array([1, 0])
print(np.array([[0, -1, 1], [-2, 1, 1]]).T @ two_X / 2, "by formula")
print(by_nudging(lambda W: hinge_loss(two_X @ W.T, two_labels), toy_W).round(3), "by nudging")

# %% [markdown] id="hinge-challenge"
r"""
One thing finishes the job. **The penalty** is `strength` × $w^2$ for each weight, so it adds `2 * strength * W`.

### Challenge 3 of 4: `hinge_gradient`

Loops over the pictures and classes will pass, and are a good way to start. This function will train your classifier, though, and without loops that goes many times faster.
"""


# %% id="hinge_gradient"
def hinge_gradient(W, X, labels, strength):
    """The gradient of hinge_loss(X @ W.T, labels) + l2_penalty(W, strength), by formula.

    W: float array of shape (K, D). X: float array of shape (N, D). labels: N class numbers.
    Returns an array of shape (K, D). The margin is 1. A shortfall of exactly 0 has a slope of 0.

    Example: W = [[-1, 0], [1, 0.5], [0.5, 0.5]], X = [[1, 2]], labels = [1] and strength = 0
    give [[0, 0], [-1, -2], [1, 2]].
    Loops over pictures or classes are allowed, but not over pixels. Leave the inputs unchanged.
    """
    ### BEGIN SOLUTION
    scores = X @ W.T
    right = np.arange(len(X)), labels
    slopes = (scores - scores[right][:, None] + 1 > 0).astype(X.dtype)
    slopes[right] = 0
    slopes[right] = -slopes.sum(axis=1)
    return slopes.T @ X / len(X) + 2 * strength * W
    ### END SOLUTION


# %% [markdown] id="softmax-steps"
r"""
### The gradient of the cross-entropy

Steps 2 and 3 had nothing to do with the hinge, so only the score slopes are new. Notebook 9 wrote this loss as $\log(\text{total}) - \text{right score}$. For the same lemon:

| | avocado | lemon | orange | total |
|---|--:|--:|--:|--:|
| score | −1 | 2 | 1.5 | |
| $e^{\text{score}}$ | 0.37 | 7.39 | 4.48 | 12.24 |
| probability | 0.03 | 0.60 | 0.37 | 1 |

We need one fact, which a calculator will confirm: **adding 0.01 to a score makes $e^{\text{score}}$ about 1% larger**, since $e^{0.01} \approx 1.01$. And in reverse, making a number 1% larger adds 0.01 to its log. Now raise the orange's score by 0.01:

1. Its 4.48 grows by 1%.
2. Its share of the total is 4.48 ÷ 12.24 = 0.37, so the total grows by 0.37%.
3. So the log of the total grows by 0.0037. Divide by the nudge, and the slope is 0.37: **the orange's own probability**.

The same goes for every class. The right class also appears in "− right score", which adds a slope of −1. So the score slopes are **the probabilities, with 1 taken off the right class**: 0.03, −0.40 and 0.37.

**Predict:** multiply those by the picture (1, 2), and write down the three rows that nudging will print.
"""

# %% id="softmax-by-nudging"
print(by_nudging(lambda W: cross_entropy(toy_X @ W.T, lemon), toy_W).round(2))

# %% [markdown] id="softmax-task"
r"""
### Challenge 4 of 4: `softmax_gradient`

The first cell imported `softmax`. Once you have the score slopes, finish just as you did for the hinge.
"""


# %% id="softmax_gradient"
def softmax_gradient(W, X, labels, strength):
    """The gradient of cross_entropy(X @ W.T, labels) + l2_penalty(W, strength), by formula.

    W: float array of shape (K, D). X: float array of shape (N, D). labels: N class numbers.
    Returns an array of shape (K, D).

    Example: W = [[-1, 0], [1, 0.5], [0.5, 0.5]], X = [[1, 2]], labels = [1] and strength = 0
    give about [[0.03, 0.06], [-0.40, -0.79], [0.37, 0.73]].
    Loops over pictures or classes are allowed, but not over pixels. Leave the inputs unchanged.
    """
    ### BEGIN SOLUTION
    slopes = softmax(X @ W.T)
    slopes[np.arange(len(X)), labels] -= 1
    return slopes.T @ X / len(X) + 2 * strength * W
    ### END SOLUTION


# %% [markdown] id="gradient-check"
r"""
### The gradient check

A formula is fast, but easy to get wrong, and a wrong gradient raises no error. It just learns badly. Nudging is slow, but hard to get wrong. So **train with the formula, and test it by nudging**, on a problem small enough to afford: here 100 pictures, and one in a hundred of their numbers.

We print the size of the disagreement as a share of the size of the gradient. `1e-09` means that they agree to about nine digits. (A `Learner` just keeps a loss, its gradient and your `gradient_descent` together.)
"""

# %% id="learners"
hinge = linear.Learner("hinge", hinge_loss, working(hinge_gradient), descend)
soft = linear.Learner("softmax", cross_entropy, working(softmax_gradient), descend)

# %% id="gradient-check-run"
small_X, small_labels = few.X[:100, ::100].astype(float), few.labels[:100]
small_W = np.random.default_rng(0).normal(size=(10, small_X.shape[1]))


def small_loss(learner, W):
    return learner.loss(small_X @ W.T, small_labels) + l2_penalty(W, 0.001)


for learner in [hinge, soft]:
    formula = learner.gradient(small_W, small_X, small_labels, 0.001)
    for h in [0.1, 1e-5]:
        gap = by_nudging(partial(small_loss, learner), small_W, h) - formula
        share = np.linalg.norm(gap) / np.linalg.norm(formula)
        print(f"{learner.name:<8} nudge {h:<6g} disagreement {share:.0e}")

# %% [markdown] id="kink"
r"""
With a tiny nudge, both formulas agree with nudging to many digits. With a coarse one, the hinge comes off much worse than the softmax. The reason is its **kinks**: the corners where a shortfall starts. A nudge that straddles one measures a mixture of the slopes on its two sides.

**Predict:** we change one weight of our small example, so that the orange is *exactly* 1 behind the lemon. The slope for the orange's first weight is 0 on one side of that kink, and 1 on the other. What will nudging say?
"""

# %% id="kink-run"
on_kink = np.array([[-1, 0], [1, 0.5], [0, 0.5]])
print("formula:", hinge.gradient(on_kink, toy_X, lemon, 0)[2])
print("nudging:", by_nudging(lambda W: hinge_loss(toy_X @ W.T, lemon), on_kink)[2].round(3))

# %% [markdown] id="race"
r"""
Halfway between, however small the nudge. Neither is wrong, because a corner has no one slope, and it does no harm to training. If a hinge fails its gradient check, try a smaller nudge and other weights. A kink will go away, and a bug will not.

### The race

Now for what the formula buys. We give gradient descent the same 500 pictures as random search, and only 30 steps against its 300 tries.
"""


# %% id="race-run"
def gradient_on_few(W):
    return hinge.gradient(W, few.X, few.labels, 0)


start = perf_counter()
walk = linear.path(descend, gradient_on_few, few.zero_weights(), 0.03, 30)  # W after every step
walk_seconds = perf_counter() - start
plots.race({"random search": random_losses, "gradient descent": list(map(loss_on_few, walk))}, few)

# %% id="race-result"
print(f"Random search:    {valid.accuracy(stumbled):.1%} in validation, in {random_seconds:.2f} s")
print(f"Gradient descent: {valid.accuracy(walk[-1]):.1%} in validation, in {walk_seconds:.2f} s")
print(f"The same 30 steps by nudging would take about {30 * nudging_seconds / 60:.0f} minutes.")

# %% [markdown] id="batches"
r"""
Within ten steps, gradient descent is lower than random search ever got. One gradient says something about *every* weight, for roughly the price of a few losses.

This is a good place for a break.

## Part 2: training

### Mini-batches

The gradient is a mean over the pictures, and you do not need to ask everyone to estimate a mean. A small random sample of the pictures is called a **mini-batch**.

**Predict:** how well will the gradient of 200 pictures line up with that of 2,500? We measure it with the cosine of notebook 4, so 1 is the very same direction.
"""


# %% id="batches-run"
def direction(rows):
    gradient = soft.gradient(rows.zero_weights(), rows.X, rows.labels, 0).ravel()
    return gradient / np.linalg.norm(gradient)


many, rng = train[:2500], np.random.default_rng(0)
true_direction = direction(many)
for size in [1, 20, 200, 1000]:
    batch = many[rng.choice(len(many), size, replace=False)]
    print(f"A batch of {size:>4}: cosine {direction(batch) @ true_direction:.2f}")

# %% [markdown] id="sizes"
r"""
The gradient of just 200 pictures points roughly the right way, for a small part of the work. Many rough steps beat a few perfect ones, because with a fresh batch for each step the errors tend to cancel. This is **stochastic gradient descent**, or SGD. Your `gradient_descent` needs no change: we just hand it a `gradient` that draws a new batch whenever it is called.

### Reading a loss curve

With 30,730 weights there is no map to look at. All that you get is the loss after each step, so learn to read that.

**Predict:** each of these four step sizes is 100 times the one before. Sketch their curves.
"""


# %% id="sizes-run"
def on_a_batch(W):
    batch = few[rng.integers(len(few), size=200)]
    return soft.gradient(W, batch.X, batch.labels, 0.01)


rng, runs = np.random.default_rng(0), {}
for size in [0.0005, 0.05, 5, 500]:
    weights = linear.path(descend, on_a_batch, few.zero_weights(), size, 60)
    losses = [cross_entropy(few.scores(W), few.labels) + l2_penalty(W, 0.01) for W in weights]
    runs[f"step size {size}"] = losses
plots.descents(runs, few)

# %% [markdown] id="stopping"
r"""
Mind the scales: the dotted line is the same starting loss in every panel. These are the four behaviours that you saw on $w^2$:

| the curve | the step size is | so |
|---|---|---|
| is nearly flat | too small | multiply it by 10 |
| falls, and slowly levels off | about right | carry on |
| jumps about, above where it began | too large | divide it by 10 |
| grows without end | far too large | divide it by 100 |

In the last run, the penalty's part of each step is 500 × 2 × 0.01 × `W`, which is ten times `W` itself. So every step flips the weights and makes them nine times as large. We stopped it early. Left alone it would overflow, so **a loss of `nan` usually means that the step size is too large**.

### When to stop

From here on, `Learner` runs the loop with your functions. It draws batches of 200, and shrinks the step size steadily towards 0: long strides to get near the bottom, then short ones so that the noise of the batches can settle.

**Predict:** we train on only 200 pictures, with no penalty. The training loss will fall and fall. Will the validation loss?
"""

# %% id="stopping-run"
overfitted = widgets.watch_training(soft, train[:200], valid, step_size=0.5, strength=0, steps=300)

# %% [markdown] id="tuning"
r"""
The validation loss falls at first, and then creeps back *up*. With far more weights than pictures, the classifier goes on to learn these particular pictures by heart. It is the overfitting of k = 1 again. So **stop when the validation curves stop improving**, whatever the training curves do. A penalty helps too, and more pictures help most.

### Choosing the hyperparameters

Now use all the training pictures. We give each step size and strength a short run, and let the validation set judge. The values go up by multiples, because we do not yet know even their rough size.
"""

# %% id="tuning-run"
step_sizes, strengths = [0.003, 0.03, 0.3], [0.001, 0.1]
grids = linear.tune([hinge, soft], train, valid, step_sizes, strengths, steps=200)
plots.tuning(grids, valid)
best = {name: max(grid, key=grid.get) for name, grid in grids.items()}

# %% [markdown] id="training"
r"""
Remember the error bars: on this many pictures, a gap of a point or two may be luck. What matters is to avoid the clearly bad settings. With more time, you would search again around the winner, above all if it lies on an edge of the grid.

### The real thing

Each loss now gets a long run with its best setting. Watch the templates come out of the grey.
"""

# %% id="hinge-training"
long_run = min(1500, len(train) // 4)  # a small set has less to teach
hinge_W = widgets.watch_training(hinge, train, valid, *best["hinge"], steps=long_run)

# %% id="softmax-training"
softmax_W = widgets.watch_training(soft, train, valid, *best["softmax"], steps=long_run)

# %% [markdown] id="templates"
r"""
Most of the accuracy came in the first few hundred steps, and then the curves went flat. Your code is not at fault: this is about as far as one template of pixels for each class can go.

Nobody told the classifier what anything looks like. Those templates are nothing but training pictures, added and subtracted by your gradient. Here they are beside the average pictures of notebook 8, centred like the rest. Middle grey is a weight of 0, and each picture's colours are stretched to the full range.
"""

# %% id="templates-figure"
averages = np.array([many.X[many.labels == k].mean(axis=0) for k in range(10)])
plots.templates({"average": averages, "hinge": hinge_W, "softmax": softmax_W}, data)

# %% [markdown] id="exam"
r"""
An average shows what a class *looks like*. A trained template shows what *tells it from the others*, so it picks up faint details that the average smooths away, and some noise with them. It is still one template for each class, with every pose laid on top of every other. If you have CIFAR-10, look for the green round the deer, and the blue in the ship's lower corners: a linear classifier uses backgrounds as gladly as the neighbours of notebook 6 did.

### The exam

Both classifiers are now final, so we can open the test set.

**Predict:** which loss will win, and by more than an error bar?
"""

# %% id="exam-run"
marks = {"Hinge": test.accuracy(hinge_W), "Softmax": test.accuracy(softmax_W)}
for name, score in marks.items():
    bar = validation.standard_error(score, len(test))
    print(f"{name}: {score:.1%} ± {bar:.1%}")
bars = abs(marks["Softmax"] - marks["Hinge"]) / bar
print(f"{max(marks, key=marks.get)} leads by {bars:.1f} error bars.")

# %% [markdown] id="closing"
r"""
A lead of under two error bars may well be luck. A larger one is probably real for these two classifiers, but our tuning was coarse, and a finer search could move either by a point. The choice of loss matters far less than the limit that they share: one template for each class, made of pixels.

## The whole course in one table

You now know two ways to describe a picture, **pixels** and **embeddings**, and two ways to classify it, **neighbours** and a **linear** classifier. The next cell tries all four pairs, on more and more examples. The linear one is your softmax classifier.

For each row, validation pictures choose k or the strength, and 500 test pictures give the score. Nothing is tuned after that. (With CIFAR-10, embeddings stop at 5,000 examples, and take up to a minute the first time.)

The numbers span such a range that the plots use *log scales*: each labelled step is ten times the last.

**Predict:** which will matter more, the description or the classifier?
"""

# %% id="closing-run"
both = datasets.load_or_stand_in("cifar10", vectors=True)
pool, exam = both.train[:-500][: len(train)], both.test[:500]
results = linear.compare(pool, both.train[-500:], exam, [50, 500, 5000, len(pool)], soft)
plots.comparison(results, exam)

# %% [markdown] id="meaning"
r"""
The description, by far. Embeddings with 50 examples beat pixels with all of them, whichever classifier you use. The linear classifier tends to score higher than neighbours, but the larger difference between them is in *cost*. Neighbours take no training, and pay at every query, more with every example. A linear classifier pays once, and then stays the same size and speed.

One cost is missing from the table. Embeddings need the 8.8 MB network, and a second or more to describe these 500 pictures, which is longer than either classifier then takes.

## Which to use when

| when | use | because |
|---|---|---|
| the pictures are photos of anything | **embeddings**, whatever comes after | no classifier made up for pixels |
| you have a few examples, or the classes keep changing | **neighbours** | adding a picture is all the training there is, though linear may score a few points more |
| you must show why, or say "none of these" | **neighbours** | the voters, and how near they are, are the evidence |
| one class has several quite different looks | **neighbours**, or a class for each look | one template cannot fit opposites |
| you have thousands of examples, and settled classes | **linear** | it is as accurate or more, and far smaller and quicker |
| nothing is accurate enough | **better examples** | look at the mistakes first, and suspect the background |

When in doubt, start with neighbours on embeddings, which takes minutes. Then let a validation set tell you whether anything else is worth its trouble.
"""

# %% [markdown] id="quiz"
r"""
The gradient for one weight is −4. What does gradient descent do with that weight?
- [x] It raises it. => A negative slope means that the loss falls as the weight rises. Subtracting a negative number adds.
- [ ] It lowers it. => That would follow the gradient, which points uphill.
- [ ] It sets it to −4. => The gradient is a slope at the present weights, and not a place to go to.

Your loss goes 2.3, 41, 3,000, 250,000, and soon reads `nan`. What do you try first?
- [ ] More steps, to give it time to settle. => Each step is making things worse, and `nan` never recovers.
- [ ] A stronger penalty on the weights. => That makes the valley steeper, so the same step overshoots further.
- [x] A smaller step size. => Each step overshoots the valley, and lands higher up on the other side.

Why keep `numerical_gradient`, when the formula is thousands of times faster?
- [ ] It is more exact than the formula. => It is an approximation, and at a kink it mixes two slopes.
- [x] To test the formula. => It needs only the loss, so it does not share the formula's bugs.
- [ ] To take over on large batches. => Its cost is two losses for every weight, which large batches only make worse.

The training loss is still falling, but the validation loss has been rising for a while. What is happening?
- [ ] The steps are too large for the valley. => Then the training loss would jump about or rise too.
- [ ] It needs longer to reach the bottom. => The bottom of the training loss is not where new pictures do best.
- [x] It is overfitting. => It is learning the accidents of its examples. Stop sooner, add a penalty, or find more pictures.

A shop adds new products every day, with five photos of each, and its staff must see which stored photo matched. What should its classifier be?
- [x] Neighbours on embeddings. => A new product needs no training, and the voters are the photos that matched.
- [ ] A linear classifier on pixels. => Five photos cannot teach a template of 3,072 pixels, and pixels follow the background.
- [ ] A linear classifier on embeddings. => It may well be more accurate, but it keeps no photo to show, and each new product means training again.
"""

# %% [markdown] id="written-question"
r"""
## In your own words

A packing line must sort fruit into ten fixed grades, many times a second, on a small computer. You have 40,000 labelled photos. Which description and which classifier would you choose? Give your reasons in four or five sentences, with figures from your table, and say how you would find out how well it works.

Double-click the next cell to write your answer. In a class, a person marks it.
"""

# %% [markdown] id="written"
r"""
I would use embeddings, since in my table they beat pixels by tens of points with either classifier. On top of them I would train a linear classifier. The grades are fixed and examples are plentiful, and it keeps 0.06 MB however many there are, where neighbours would keep about 200 MB and search it for every fruit. I would check that the network itself is fast enough on that computer. I would choose the step size and strength on a validation set, and report one score, with its error bar, on test photos taken on the line on another day.

**Marking guide:** 1 point for a choice that is argued from the table's accuracy and its costs. 1 point for tuning on a validation set, and testing once on separate pictures.
"""

# %% [markdown] id="next"
r"""
---

## Where this leads

You began by subtracting one picture from another, and you have ended by training a classifier with gradients that you worked out yourself.

One box is still closed: the network that makes the embeddings. It is less mysterious than it was. It is some fifty layers of weighted sums, with a simple bend between most of them so that its borders need not be straight. Its last layer, which we cut off, was a linear classifier. And its weights were found as yours were, with a cross-entropy loss, mini-batches and steps against the gradient. Your "multiply the slopes" rule, carried back through layer after layer, is called **backpropagation**, and it is the next thing to learn.

Whatever you build, take the habits with you. Look at the pictures. Judge a choice on data that had no part in making it. And put an error bar on the result.

*CIFAR-10 is by Alex Krizhevsky (2009). This lesson's route was inspired by Stanford's CS231n, whose notes at [cs231n.github.io](https://cs231n.github.io) carry on from here.*
"""
