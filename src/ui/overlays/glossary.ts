export const GLOSSARY = {
  rate: "How far each update moves the weights. Too small crawls; too large overshoots and diverges.",
  limit:
    "The stability limit: at any higher rate each step overshoots by more than the last, and the run diverges. It is exact for this data.",
  finish:
    "The epoch at which a run came within 1% of the best loss, or how far above that it ended. Results within 2% of each other are a tie. For a perfect fit, or among outliers, the line is wherever the run counts as converged. A network races the linear model. On a surface, the line is just above the lowest minimum in view.",
  epoch: "One pass over all the training examples.",
  batch: "How many examples each update looks at: all of them, one (stochastic), or a few (mini-batch).",
  loss: "The number that training tries to lower: the prediction errors, squared unless you choose otherwise, then averaged or summed. On a surface, it is the height.",
  rmse: "Root mean squared error: the size of a typical miss, in the target’s own units. Lower is better.",
  rmsle:
    "Root mean squared logarithmic error: the RMSE of ln(1 + value). 0.1 is a typical miss of about 10%, for small and large values alike.",
  mae: "Mean absolute error: the average miss. Rare large misses count for less than in the RMSE.",
  r2: "The share of the target’s variation that the predictions explain: 1 is perfect, 0 is no better than the mean.",
  logLoss:
    "How surprised the model is by the true answers, on average. It is 0.693 for a coin toss, and lower is better.",
  accuracy:
    "The share of answers that are right. A probability of 0.5 or more counts as yes, unless a threshold says otherwise. Among several classes, the likeliest is the answer.",
  logistic: "The linear model’s weights with the lowest possible log loss, found by Newton’s method.",
  leastSquares:
    "The weights with the lowest possible squared loss, solved exactly by algebra. Gradient descent is heading here.",
  naive:
    "What you could guess with no model: the last known value in a forecast, the mean or the most common answer in a table.",
  validation: "Examples kept out of training, to show how the model does on data that it has not seen.",
  split:
    "Which rows are kept for validation. Dated rows need the latest, or the model has seen the days around each one. Copies of a row must stay together, or it has seen the answer.",
  model:
    "A line adds up weighted features. A curve adds their powers and products too. A network learns features of its own.",
  degree:
    "The highest power of the features. A higher degree bends more freely, and follows the noise more easily.",
  layers: "The hidden layers between the features and the prediction. Each unit weighs the layer before it.",
  activation:
    "The bend that each unit applies. ReLU cuts off at 0 and makes corners; tanh levels off and makes smooth curves.",
  trainingSize:
    "Train on only this many examples: the latest if validation is by time, and otherwise a random choice. The validation set stays as it is.",
  precision: "Of the examples that the model calls yes, the share that are.",
  recall: "Of the examples that are yes, the share that the model finds.",
  threshold:
    "The probability from which the model says yes. A lower one misses less, and gives more false alarms.",
  auc: "The area under the ROC curve: the chance that a yes gets a higher probability than a no. Guessing gives 0.5.",
  lags: "How many past time steps the model sees of each measurement.",
  horizon: "How many time steps ahead the model predicts.",
  scaling:
    "Standardising gives every feature mean 0 and deviation 1, so that one learning rate suits them all.",
  reduction:
    "How the examples’ losses become one number. A sum is larger than a mean, and needs a rate smaller by as much.",
  l1: "A penalty on the weights’ sizes (the lasso). It sets the least useful weights to exactly 0, and so chooses features.",
  l2: "A penalty on large weights (ridge regression). It gives up some training fit, and may predict new data better.",
  delta:
    "The Huber loss is squared for misses up to this size and grows only linearly beyond, so outliers count for less.",
  seed: "Fixes every random choice: the validation rows, the random start and the order of batches.",
  decay: "Lowers the rate as the epochs go by: large steps first, then small ones that can settle.",
  condition:
    "The steepest curvature of the loss over the gentlest. 1 is a round bowl; a large number is a narrow ravine, where descent is slow.",
  residual: "Predicted minus actual.",
  crossValidation:
    "The training examples are cut into blocks, and each block is predicted by a model fitted to the others.",
};
