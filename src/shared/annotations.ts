export const annotationRequests = {};

export interface AnnotationReplies {}
