import { writeFailure } from "./replace-file";

/** Runs `write`, and words a failure of it for the user. */
export function writing<T>(path: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    throw writeFailure(path, error);
  }
}
