export const chartRequests = {};

export interface ChartReplies {}
