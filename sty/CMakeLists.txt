suif_layer(sty FOLDERS src USES PkgConfig::GMP PkgConfig::XXHASH Threads::Threads)
