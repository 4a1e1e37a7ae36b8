export const savedViewRequests = {};

export interface SavedViewReplies {}
