/** The size and the overflow policy of an actor's mailbox. */
@NullMarked
package dev.weft.mailbox;

import org.jspecify.annotations.NullMarked;
