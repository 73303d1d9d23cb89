add_library(astrail)
add_library(astrail::astrail ALIAS astrail)
astrail_configure_library(astrail)

find_package(Threads REQUIRED)
target_link_libraries(astrail PRIVATE Threads::Threads)

# Paths must be the same on every machine, whatever flags the game is built with.
if(MSVC)
  target_compile_options(astrail PRIVATE /fp:precise)
else()
  target_compile_options(astrail PRIVATE -fno-fast-math -ffp-contract=off)
endif()

# The engines' files are large, and GCC would stop inlining into their loops partway through.
target_compile_options(astrail PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=300>)

# The core throws nothing itself. It keeps exceptions unless asked, so that std::bad_alloc, or what
# a user's callable throws, unwinds through it cleanly.
if(ASTRAIL_NO_EXCEPTIONS AND MSVC)
  target_compile_options(astrail PRIVATE /EHs-c- /GR- /wd4530)
elseif(ASTRAIL_NO_EXCEPTIONS)
  target_compile_options(astrail PRIVATE -fno-exceptions -fno-rtti)
endif()

include(sources.cmake)
