// The background browser refuses a page the camera, the location and the like, and its protocol does not say when.
import type { BrowserContext } from 'playwright-core';
import type { Notices } from './notices.ts';

const REPORT = 'chaperoneRefused';
/** A page can call the binding itself, so it can choose only among these words. */
const PERMISSIONS = ['the location', 'the camera or microphone', 'the screen', 'notifications', 'the clipboard'];

/** Tells the task when a page has asked for a permission and was refused. */
export async function reportRefusals(context: BrowserContext, notices: Notices): Promise<void> {
  await context.exposeFunction(REPORT, (permission: unknown) => {
    const name = PERMISSIONS.find((known) => known === permission);
    if (name) notices.tell(`The page asked to use ${name}, which the background browser does not allow.`);
  });
  await context.addInitScript(watchRequests, REPORT);
}

/** Runs in every page before its own scripts, from its source text. Each request goes on as it would have. */
function watchRequests(binding: string): void {
  const report = (permission: string): void => void Reflect.get(globalThis, binding)(permission);

  function wrap(
    owner: object | undefined,
    name: string,
    call: (send: (...given: unknown[]) => unknown, given: unknown[]) => unknown,
  ): void {
    const original = owner && Reflect.get(owner, name);
    if (!original) return;
    const apply = (target: () => unknown, self: unknown, given: unknown[]) =>
      call((...args) => Reflect.apply(target, self, args), given);
    Reflect.set(owner, name, new Proxy(original, { apply }));
  }

  for (const [owner, name, permission] of [
    [navigator.mediaDevices, 'getUserMedia', 'the camera or microphone'],
    [navigator.mediaDevices, 'getDisplayMedia', 'the screen'],
    [navigator.clipboard, 'read', 'the clipboard'],
    [navigator.clipboard, 'readText', 'the clipboard'],
  ] as const) {
    wrap(owner, name, (send, given) =>
      (send(...given) as Promise<unknown>).catch((error: Error) => {
        if (error.name === 'NotAllowedError' || error.name === 'NotFoundError') report(permission);
        throw error;
      }),
    );
  }
  wrap(globalThis.Notification, 'requestPermission', async (send, given) => {
    const answer = await send(...given);
    if (answer !== 'granted') report('notifications');
    return answer;
  });
  for (const name of ['getCurrentPosition', 'watchPosition']) {
    wrap(navigator.geolocation, name, (send, [found, failed, options]) => {
      const onError = (error: GeolocationPositionError): void => {
        if (error.code === error.PERMISSION_DENIED) report('the location');
        (failed as PositionErrorCallback | undefined)?.(error);
      };
      return send(found, onError, options);
    });
  }
}
