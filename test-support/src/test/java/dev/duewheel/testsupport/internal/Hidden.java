package dev.duewheel.testsupport.internal;

/** A type that no public signature may name. */
public interface Hidden {}
