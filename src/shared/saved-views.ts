// Named views of a dataset: a tab of the explorer with its filter, perspective and settings.
import * as v from 'valibot';
import { dataset } from './params';

export const MAX_SAVED_VIEWS = 200;

const name = v.pipe(
  v.string(),
  v.trim(),
  v.minLength(1, 'it is empty'),
  v.maxLength(100, 'it has over 100 characters'),
);

const savedView = v.strictObject({
  name,
  /** What follows `#/DATASET/` in the explorer's URL. */
  route: v.pipe(
    v.string(),
    v.maxLength(10_000, 'it has over 10,000 characters'),
    v.regex(/^[a-z]*(\?\S*)?$/, 'a route is a tab and its parameters, such as events?q=type%3ATransfer'),
  ),
});
export type SavedView = v.InferOutput<typeof savedView>;

export const savedViewRequests = {
  savedViews: v.strictObject({ dataset }),
  /** Replaces the view that has this name. */
  saveView: v.strictObject({ dataset, ...savedView.entries }),
  removeView: v.strictObject({ dataset, name }),
};

/** Each gives all of the dataset's views, by name. */
export type SavedViewReplies = Record<keyof typeof savedViewRequests, { views: SavedView[] }>;
