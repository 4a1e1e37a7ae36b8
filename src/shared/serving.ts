export const servingRequests = {};

export interface ServingReplies {}
