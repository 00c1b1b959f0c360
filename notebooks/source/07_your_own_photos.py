# %% [markdown] id="title"
r"""
# 7 · Your own photos: will it work tomorrow?

Ten photos of good parts, ten of faulty ones, and you have a classifier. That takes a minute. Finding out whether to trust it takes the rest of this notebook. You will

- test a sorter on another sitting, and read its mistakes from a confusion matrix,
- let it answer "none of these",
- teach one from your own photos or your camera, and save it as a file or a web page.

You need no photos of your own: rendered fruit will stand in, and no mark depends on yours. It takes about 45 minutes.
"""

# %% id="setup"
import numpy as np

from course_utils import check, datasets, grouping, plots, teaching, widgets, working
from course_utils.provided import nearest, subtract_mean, vote  # yours, from notebooks 4 and 5

# %% [markdown] id="monday"
r"""
## Monday

Photos taken at one time, in one place, are a **sitting**. On Monday you photograph 12 good and 12 faulty fruit. You remember notebook 6, so you put them all on the same floor. Here is every second picture.
"""

# %% id="monday-figure"
faults = datasets.load("faults")
monday = faults.train.where(group="floor")
plots.pictures(monday[::2])

# %% [markdown] id="audit"
r"""
`teaching.audit` runs the checks that you have learnt so far. It classifies each picture by the others, raw and centred, and looks for signs of trouble.
"""

# %% id="audit-run"
report = teaching.audit(monday)
report

# %% [markdown] id="tuesday"
r"""
Centred, the score is perfect, and there is no warning. But read the **interval**. It is the range of true accuracies that could plausibly have given this score: a wider cousin of notebook 2's error bar, drawn to miss only one time in twenty. With so few pictures, a sorter that is wrong one time in eight could have had this much luck.

And all 24 share one floor, so the score says nothing about anywhere else. That is why the last line asks for another day.

## Tuesday

So we test on fruit that it has never seen, twice: 24 on the same floor, and the same 24 after the sorter has been moved to a table.

**Predict:** how many will it get right on the table?
"""

# %% id="tuesday-run"
sorter = report.classifier(reject=False)
same_place, new_place = faults.test.where(group="floor"), faults.test.where(group="table")
for name, test in [("On the floor:", same_place), ("On the table:", new_place)]:
    print(name, np.sum(sorter.predict(test.vectors).predicted == test.labels), "of", len(test))

# %% [markdown] id="confusion-task"
r"""
On the floor it does about as promised. On the table it gets a quarter wrong, which is outside even Monday's interval. An interval allows for luck. It does not allow for a change of scene.

*Which* fruit went wrong? A sorter can fail in two ways. It can throw away a good fruit, which wastes a little money. Or it can pass a faulty one, which reaches a customer. Accuracy adds the two together, and a **confusion matrix** keeps them apart. It has a row for what each fruit was, and a column for what the sorter said.

Take five fruit. They were *good, good, good, faulty, faulty*, and the sorter said *good, faulty, faulty, faulty, good*. Each adds 1 to one box:

| | said good | said faulty |
|---|:-:|:-:|
| **was good** | 1 | 2 |
| **was faulty** | 1 | 1 |

The right answers lie on the diagonal, from top left to bottom right.

### Challenge 1 of 2: `confusion_matrix`
"""


# %% id="confusion_matrix"
def confusion_matrix(actual, predicted, classes):
    """Count the pictures for each pair of actual and predicted label.

    actual, predicted: arrays of N labels. classes: a list of K labels, which includes all of those.
    Returns an array of shape (K, K). Entry [i, j] is how many pictures were classes[i] and were
    called classes[j]. A class that never occurs still has its row and its column.

    Example: the five fruit above, with classes ["good", "faulty"], give [[1, 2], [1, 1]].
    Loops are allowed. Leave the inputs unchanged.
    """
    ### BEGIN SOLUTION
    counts = np.zeros((len(classes), len(classes)), int)
    for was, said in zip(actual, predicted, strict=True):
        counts[classes.index(was), classes.index(said)] += 1
    return counts
    ### END SOLUTION


# %% id="confusion-run"
count, classes = working(confusion_matrix), ["good", "faulty"]
said = sorter.predict(new_place.vectors).predicted
title = f"Taught on the floor, tested on the table\n{faults.title}"
teaching.confusion(count(new_place.labels, said, classes), classes, title)

# %% [markdown] id="mistakes"
r"""
Read it a row at a time. Of the faulty fruit, it caught every one. Of the good fruit, it threw away half. Every mistake is of one kind, which the score alone could not have told you. Now look at the pictures behind that box.
"""

# %% id="mistakes-figure"
wrong = new_place[said != new_place.labels]
plots.pictures(wrong, captions=["called faulty"] * len(wrong))

# %% [markdown] id="avocado"
r"""
There is nothing wrong with these fruit. They are good fruit on a table, and the sorter has never seen one. The box with the most mistakes tells you **which photo to take next**. We will take it shortly.

## An avocado walks in

The sorter knows only good and faulty citrus fruit.

**Predict:** what will it say about an avocado? Will its three voters agree?
"""

# %% id="avocado-run"
avocados = datasets.load("backgrounds").only("avocado")
found = sorter.predict(avocados.vectors)
verdicts = [f"{found.predicted[i]}, {found.support[i]} of 3" for i in range(6)]
plots.pictures(avocados[:6], captions=verdicts)
print(f"The vote is unanimous for {np.sum(found.support == 3)} of {len(avocados)} avocados.")

# %% [markdown] id="reject-task"
r"""
It answers every time, and mostly with all three votes. It is tempting to report that as "100% sure", but **a share of votes is not a probability**. Some three examples are always the nearest, however far away they are.

The vote throws away just the number that we need: *how* similar the nearest example is. So we set a **threshold**. If even the best similarity falls below it, the answer is "none of these".

Say the threshold is 0.5, and k = 3.

| The three voters | Best similarity | Answer |
|---|---|---|
| good 0.7, faulty 0.4, faulty 0.3 | 0.7 is enough | faulty, by two votes to one |
| good 0.4, good 0.4, good 0.3 | 0.4 is too low | none of these: `None` |

### Challenge 2 of 2: `classify_or_reject`

The first cell imported `nearest(examples, vec, k)` and `vote(neighbours)`. `nearest` gives a list of dicts, each with a `"label"` and a `"sim"`, most similar first.
"""


# %% id="classify_or_reject"
def classify_or_reject(examples, vec, k, min_sim):
    """The vote of the k nearest examples, or None if even the nearest is not similar enough.

    examples: a list of dicts with "label", "name" and "vec". vec: array of shape (D,).
    Returns None if the best similarity is below min_sim. If it equals min_sim or is above it,
    all k neighbours vote. Use the vectors as they are: any centring is the caller's job.

    Example: see the table above.
    Loops are allowed. Leave the inputs unchanged.
    """
    ### BEGIN SOLUTION
    neighbours = nearest(examples, vec, k)
    if neighbours[0]["sim"] < min_sim:
        return None
    return vote(neighbours)
    ### END SOLUTION


# %% [markdown] id="threshold"
r"""
Where should the threshold go? We cannot collect every thing that is *not* a lemon or an orange. But we can ask how similar a rightful picture usually is. Leave each example out, note the similarity of its nearest neighbour, and put the threshold where about 19 in 20 of them pass. With as few as 24, that is just under the lowest, so one odd example can pull it a long way down. The audit has done this already, and the slider starts there. Other examples will give another threshold.

**Explore.** Find the range of thresholds that turns away every avocado and keeps every fruit on the floor. What happens to the fruit on the table? Is any threshold comfortable for all three rows?
"""

# %% id="threshold-widget"
tests = {
    "new fruit, on the floor": same_place,
    "new fruit, on the table": new_place,
    "avocados": avocados,
}
teaching.threshold(report.classifier(), tests)

# %% [markdown] id="mend"
r"""
The avocados and the fruit on the floor are far apart, and the threshold falls between them, though it was set without a single avocado. The fruit on the table are barely more familiar than the avocados, so most are turned away too. That is useful: in a place where it makes mistakes, the sorter now mostly says that it does not know.

Mind what this test leaves out, though. Our avocados are in strange places too, and notebook 6 showed how much a background counts. A stranger on the familiar floor would be harder to turn away.

## Wednesday

The cure is the photo that the confusion matrix asked for. We keep to 24 examples, but photograph half of each class on the table. We move faulty fruit as well as good, or the table would become a shortcut.

Then your two functions test it on all 48 pictures of new fruit, and on the avocados.
"""

# %% id="mend-teach"
wednesday = grouping.mixed(faults.train, moved=6, good="table", faulty="floor")
mended = teaching.audit(wednesday).classifier()
mended

# %% id="mend-tools"
decide = working(classify_or_reject)


def answer(vec):
    vectors, query = subtract_mean(wednesday.vectors, vec)
    label = decide(wednesday.with_vectors(vectors).examples, query, mended.k, mended.min_sim)
    return "none of these" if label is None else label


# %% id="mend-run"
actual = np.array([*faults.test.labels, *["none of these"] * len(avocados)])
answers = np.array([answer(vec) for vec in [*faults.test.vectors, *avocados.vectors]])
three, title = [*classes, "none of these"], f"Taught in both places\n{faults.title}, and avocados"
teaching.confusion(count(actual, answers, three), three, title)

# %% [markdown] id="escaped"
r"""
No good fruit is called faulty any more, and every avocado is turned away. A few real fruit are turned away too, for a person to look at. But read the faulty row before you celebrate. One fault has been called good, and that is the mistake that reaches a customer:
"""

# %% id="escaped-figure"
passed = answers[: len(faults.test)] == "good"
escaped = faults.test[passed & (faults.test.labels == "faulty")]
plots.pictures(escaped, captions=["called good"] * len(escaped))

# %% [markdown] id="yours"
r"""
A threshold cannot catch this. It turns away what is *unfamiliar*, and to the network this looks like a familiar good fruit. So the matrix has named the next photos again: more faults like this one.

One more caution, from notebook 2. We chose the cure by looking at these very test fruit, so they have become a validation set. The final word needs a fresh sitting.

## Your turn

The widget below does all of this on any photos. Try the two samples first.

1. Choose **Rendered fruit, table and floor**. Its score is perfect. What does the audit say, and how can it know?
2. Choose **Rendered fruit, mixed**. Click a photo and move it to the wrong class. Does the audit notice?

Then choose **My photos**, which needs the model. Pick two things that differ a little: a pen with and without its cap, or a clean and a used mug. Name the classes, and give each about ten photos, by dropping files or with the camera. **Move the thing between shots.** Ten shots of an unmoved mug are one example, and the audit counts them as one.

> **Where your photos go.** They are kept in `lookalike-photos`, in the home folder of the computer that runs this notebook, and go nowhere else. They are never stored in the notebook, so they are not in what you hand in. On a JupyterHub, that computer is the *server*: your photos travel to it, and its administrators can read them.
"""

# %% id="teach-widget"
widgets.download_button("model")
teaching.teach()

# %% [markdown] id="later"
r"""
The warning about the surroundings comes from a control experiment. The audit hides the middle of every photo, and tries to classify them by the colour and roughness of their edges alone. If that works, something other than the subject gives the label away. If it fails, you have ruled out one shortcut, and there may be others, such as a hand that holds only the faulty parts.

So the real test is still another sitting. On another day, put new photos in a folder called `lookalike-later`, beside `lookalike-photos`, with a folder for each class under the same name as before. Then run this cell.
"""

# %% id="later-run"
later = teaching.photo_folder().with_name("lookalike-later")
if later.is_dir():
    mine = teaching.audit(teaching.photo_folder()).classifier()
    were, called, names = teaching.trial(mine, later)
    teaching.confusion(count(were, called, names), names, "Your later sitting")
else:
    print("There is no folder called lookalike-later yet.")

# %% [markdown] id="save"
r"""
## Take it with you

Nothing was trained, so there is little to save: the examples' vectors and labels, k, the centring and the threshold. The photos themselves are left out.
"""

# %% id="save-run"
file = mended.save("fruit-sorter.lookalike", replace=True)
print(f"{file} holds {file.stat().st_size // 1000} kB.")
teaching.load(file).predict([new_place.vectors[0], avocados.vectors[0]]).labels

# %% [markdown] id="use"
r"""
The widget's **Save classifier** writes such a file for your own photos, and says where it put it. It works without Jupyter. Open a second terminal in the folder that holds `course.py`, and put any photos, or folders of them, in place of `photo.jpg`:

```
python course.py classify ~/lookalike-photos/classifier.lookalike photo.jpg
```

**Export web page** writes one file that holds the network, your examples' vectors and the vote. Open it in a browser, even offline, and it classifies a photo or the camera's view without sending either anywhere. It needs one more download, which a button below offers if you lack it. **Export ONNX** writes the same classifier for programs in other languages.
"""

# %% id="web-download"
widgets.download_button("web")

# %% [markdown] id="meaning"
r"""
## What it means

- A score on one sitting is a promise about that sitting. Test on another.
- A confusion matrix shows which mistakes are made. They seldom cost the same, and they tell you what to photograph next.
- Neighbours always vote, even on nonsense. The best similarity says whether they had any right to.
- Count different photos, not files. A burst of near-duplicates vouches only for itself.
"""

# %% [markdown] id="quiz"
r"""
A sorter is tested on 95 good parts and 5 faulty ones, and scores 95%. What should you ask for before you trust it?
- [ ] A larger test with the same mix of parts. => That narrows the interval, but calling everything good would still score 95%.
- [x] The faulty row of its confusion matrix. => Calling every part good scores 95% here, and catches no fault at all.
- [ ] Its score on the examples that taught it. => Each example finds itself, so that score flatters even more.

All five neighbours vote "good". What does that tell you?
- [ ] The part is certain to be good. => An avocado can get a unanimous vote too.
- [ ] The part is very like the good examples. => They are the nearest, but they may all be far away. Look at the best similarity.
- [x] The five nearest examples are good ones. => And no more than that. A share of votes is not a probability.

You hold the shutter down and take 50 shots of one good mug, then 50 of one cracked mug. Leaving out one shot at a time scores 100%. Why?
- [x] Each shot has a near-twin among the rest. => It is tested on what it has all but seen. You have two examples, not a hundred.
- [ ] A hundred examples are plenty to learn what a crack is. => A hundred different mugs might be. These are two.
- [ ] Centring has removed the background from the shots. => The score would be just as perfect without centring.

You raise the threshold for "none of these". What happens?
- [ ] Fewer strangers get a label, and nothing else changes. => Rightful photos that are a little unusual fall below it too.
- [x] More strangers are turned away, and more real parts. => Every threshold trades one kind of mistake for the other.
- [ ] Some parts that were called good are now called faulty. => The threshold never changes the vote. It only withholds it.
"""

# %% [markdown] id="written-question"
r"""
## In your own words

A friend's sorter for bottle caps scores 40 of 40, leaving one out, on photos taken in one afternoon. Tomorrow it goes on the production line, where a missed fault costs far more than a wasted cap. In three or four sentences, say what you would test first, and what you would look for in the results.

Double-click the next cell to write your answer. In a class, a person marks it.
"""

# %% [markdown] id="written"
r"""
I would photograph different caps on the line itself, on another day, since 40 photos from one afternoon share their light and background and may hold near-duplicates. I would make a confusion matrix and read the row of the faulty caps, because those called good are the costly mistakes, and accuracy hides them. I would also show it things that are not caps, to see that it says "none of these". Then I would add examples like the ones that it got wrong, and test on fresh photos again.

**Marking guide:** 1 point for a test on new caps from another sitting, or on the line. 1 point for looking at faulty caps called good separately from overall accuracy.
"""

# %% [markdown] id="next"
r"""
---

**Next:** this classifier must carry every example with it. In [notebook 8](08_linear_classifiers.ipynb), a fixed table of weights takes their place.

*Teaching a classifier from a camera in a minute is the idea of Google's Teachable Machine.*
"""
