// Writes runs through History's own way in, from events shaped like the supervisor's.
import { randomUUID } from 'node:crypto';

export const CLIENT = { kind: 'mcp', name: 'Test agent' };

export const pictureOf = (content: string | Buffer) => ({
  mimeType: 'image/jpeg',
  data: Buffer.from(content).toString('base64'),
});

/** Stands in for the supervisor where a test needs many runs, or runs of a certain age. */
export function scripted(history) {
  let listen, onSecret;
  history.follow({
    controls: { subscribe: (listener) => (listen = listener) },
    onSecret: (listener) => (onSecret = listener),
    scrub: (_taskId, text) => text,
  });
  let frames = 0;

  return function start(goal: string, { time = Date.now(), client = CLIENT, parent = undefined } = {}) {
    const taskId = randomUUID();
    const emit = (event, ms = 10) => listen({ taskId, ...event, time: (time += ms) });
    let frame;
    const reply = (
      tool,
      { picture = undefined, title = 'Notes', text = undefined, masked = undefined, think = 10 },
    ) => {
      frame = { id: `f${++frames}`, takenAt: time, size: { width: 1280, height: 800 }, picture, masked };
      emit({ type: 'frame', frame }, think);
      const steps = tool === 'do' ? [{ state: 'sent' }] : undefined;
      const result = { status: 'ok', steps, frameId: frame.id, front: { id: '1', app: 'Editor', title }, text };
      emit({ type: 'replied', tool, to: client, result, withPicture: picture !== undefined, ms: 20 });
    };
    const run = {
      id: taskId,
      emit,
      secret: (text) => onSecret(taskId, { text }),
      look: (seen = {}) => (reply('look', seen), run),
      do(step, { intent = undefined, hit = undefined, state = 'sent', at = undefined, think = 10, ...seen } = {}) {
        emit({ type: 'call-started', frame, intent, steps: [step] }, think);
        emit({ type: 'step-started', index: 0, at });
        emit({ type: 'step-ended', index: 0, result: { state, hit } });
        emit({ type: 'call-ended' });
        reply('do', seen);
        return run;
      },
      end: (why = 'ended') => (emit({ type: 'task-ended', why }), run),
    };
    listen({ type: 'task-started', task: { id: taskId, parent, client, goal }, time });
    return run;
  };
}
