import { EXPERIMENT_SCENES } from './experiment-scenes';
import { SCENES } from './scenes';

export const ALL_SCENES = { ...SCENES, ...EXPERIMENT_SCENES };
