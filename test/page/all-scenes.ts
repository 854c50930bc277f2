import { EXPERIMENT_SCENES } from './experiment-scenes';
import { REVIEW_SCENES } from './review-scenes';
import { SCENES } from './scenes';

export const ALL_SCENES = { ...SCENES, ...EXPERIMENT_SCENES, ...REVIEW_SCENES };
