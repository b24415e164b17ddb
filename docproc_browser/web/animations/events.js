// https://drafts.csswg.org/css-animations/#events https://drafts.csswg.org/css-transitions/#transition-events
import { Event, defineEventFields } from "../dom/event.js";

/** @global */
export class AnimationEvent extends Event {}
defineEventFields(AnimationEvent, { animationName: "", elapsedTime: 0, pseudoElement: "" });

/** @global */
export class TransitionEvent extends Event {}
defineEventFields(TransitionEvent, { propertyName: "", elapsedTime: 0, pseudoElement: "" });
