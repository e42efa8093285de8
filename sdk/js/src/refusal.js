/** Why a command changed nothing, or why a client has ended. */
export class Refusal extends Error {
  name = "Refusal";

  /** @param {{code: string, reason: string, object?: string, holder?: string}} why @param {string} [command] */
  constructor({ code, reason, object = "", holder = "" }, command = "") {
    super(reason);
    /** A fixed word for programs, such as "locked". */
    this.code = code;
    /** The object that stood in the way, or "". */
    this.object = object;
    /** The user who holds its lock, or "". */
    this.holder = holder;
    /** The refused command, such as "Batch" or "Select", or "" if the client has ended. */
    this.command = command;
  }
}
