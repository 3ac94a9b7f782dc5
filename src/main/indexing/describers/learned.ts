import { encodeSegments } from '../../features/learned/segments.ts';
import { encodeVector, SUBJECT_LENGTH } from '../../features/learned/vector.ts';
import { embedPicture } from '../../models/runtime.ts';
import type { Describer } from '../describer.ts';

export const subjectDescriber: Describer = {
  name: 'subject',
  label: 'Learning subjects',
  version: 1,
  kinds: ['subject', 'regions'],
  when: 'subject',
  async describe(pixels, modelsFolder) {
    const tokens = await embedPicture(modelsFolder, 'subject', pixels);
    return {
      subject: encodeVector(tokens.subarray(0, SUBJECT_LENGTH)),
      regions: encodeSegments(tokens.subarray(SUBJECT_LENGTH)),
    };
  },
};

export const learnedDescribers: Describer[] = [subjectDescriber];
