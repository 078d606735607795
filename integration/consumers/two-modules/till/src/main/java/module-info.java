module till {
    requires dev.weft.runtime;
    requires prices;
}
