/** Debezium's engine, and the parts that make it pass a commit on at once and cost nothing while there is none. */
@NullMarked
package io.paystream.relay.engine;

import org.jspecify.annotations.NullMarked;
