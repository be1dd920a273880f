import { useState } from 'react';
import type { Values } from '../../src-shared/recipes.ts';
import { request } from '../store.ts';

interface Playing {
  /** Gives whether it was played with these values. */
  play(this: void, values: Values): Promise<boolean>;
  playing: boolean;
  /** Why it was not. */
  refusal?: string;
}

export function usePlay(source: string): Playing {
  const [refusal, setRefusal] = useState<string>();
  const [playing, setPlaying] = useState(false);
  async function play(values: Values): Promise<boolean> {
    setPlaying(true);
    const why = await request('recipes:play', { source, values }).catch(String);
    setPlaying(false);
    setRefusal(why);
    return !why;
  }
  return { play, playing, refusal };
}
