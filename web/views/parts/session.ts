import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Session } from "../../engine/index.ts";

export const SessionContext = createContext<Session | null>(null);

/** The session of the answer being drawn, for the few controls that act on it. */
export const useSession = () => useContext(SessionContext) as Session;
