import { MAX_NESTING } from '../../../shared/limits';

export const TOO_DEEP = `the XML nests more than ${MAX_NESTING} deep, the most that is allowed.`;

/** A message of saxes, which reads no document type, less its position. */
export function xmlFault(message: string): string {
  return message
    .replace(/^\d+:\d+: |\.$/g, '')
    .replace('undefined entity', '$&: only the five built-in ones are expanded');
}
