/** What both ways of reading the outbox have in common. */
@NullMarked
package io.paystream.relay.source;

import org.jspecify.annotations.NullMarked;
