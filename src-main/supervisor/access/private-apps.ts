import { fold } from '../../vision/text/fold.ts';

/** Found anywhere in an app's name. */
const PASSWORD_MANAGERS = [
  '1Password',
  'Bitwarden',
  'KeePass',
  'LastPass',
  'Dashlane',
  'NordPass',
  'Enpass',
  'Proton Pass',
  'RoboForm',
  'Keeper',
  'Strongbox',
  'MacPass',
  'Buttercup',
  'Authy',
  'Keychain',
  'Seahorse',
  'KWallet',
  'Password',
  '키체인',
  '암호',
  '비밀번호',
].map(fold);

/** Whole names that are too common to look for inside others, with ones that only sound like the above. */
const WHOLE_NAMES = ['Secrets', 'Authenticator'].map(fold);
const NOT_MANAGERS = ['Beekeeper', 'Timekeeper', 'Bookkeeper', '암호화폐'].map(fold);

/** Password managers are always private. `listed` are the apps that the person has added. */
export function isPrivateApp(app: string, listed: string[]): boolean {
  const name = fold(app);
  if (listed.some((other) => fold(other) !== '' && name.includes(fold(other)))) return true;
  if (NOT_MANAGERS.some((other) => name.includes(other))) return false;
  return WHOLE_NAMES.includes(name) || PASSWORD_MANAGERS.some((manager) => name.includes(manager));
}
