import { expose } from 'comlink';
import { findMove } from './search.ts';

expose(findMove);
