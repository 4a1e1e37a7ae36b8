import { hashOf } from './abi/definition';

/** Of a signature with or without the names of its parameters. */
export function topicOf(signature: string): Buffer {
  return hashOf(signature.replaceAll(', ', ',').replace(/ \w+/g, ''));
}
