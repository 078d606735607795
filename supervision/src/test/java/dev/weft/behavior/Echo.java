package dev.weft.behavior;

interface Echo<T> {
    T echo(T value);
}
