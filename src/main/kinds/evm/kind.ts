import type { Kind } from '../kind';
import { toEvent } from './records';
import { resolve } from './resolve';
import { evmSchema } from './schema';
import { ACTIVITY_CHOICES, CASE_CHOICES, evmView } from './view';
import { evmVocabulary } from './vocabulary';

export const evm: Kind = {
  name: 'evm',
  schema: evmSchema,
  dialect: ({ zone }) => ({
    vocabulary: evmVocabulary(zone),
    attributes: [],
    caseFields: CASE_CHOICES,
    activityFields: ACTIVITY_CHOICES,
    view: evmView,
    toEvent,
  }),
  resolve,
};
