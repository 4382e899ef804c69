package bsp

// The limits on a map, each far above what real ones need. The file's size is
// limited by assets.MaxFileSize.
const (
	// MaxRecords limits the records in any one lump.
	MaxRecords = 1 << 23
	// MaxEntities limits the entity text.
	MaxEntities = 1 << 16
	// MaxEntityKeys limits the keys of all entities together.
	MaxEntityKeys = 1 << 20
	// MaxKeysPerEntity limits one entity.
	MaxKeysPerEntity = 1 << 12
	// MaxBrushSides limits one brush, with its bevels.
	MaxBrushSides = 1 << 11
	// MaxModels limits the world and its sub-models.
	MaxModels = 1 << 14
	// MaxMaterials limits the kinds of surface.
	MaxMaterials = 1 << 14
	// MaxTreeDepth limits the nodes between a root and a leaf.
	MaxTreeDepth = 1024
	// MaxCoordinate limits how far geometry may be from the origin, in units.
	MaxCoordinate = 1 << 20
	// MaxPolygonCorners limits a face without Indices. One with more arrives as a mesh.
	MaxPolygonCorners = 64
	// MaxLightmapSize limits the samples along either side of a lightmap.
	MaxLightmapSize = 2048
	// MaxTexels limits all of a map's textures together. Those past it are placeholders.
	MaxTexels = 1 << 27
	// MaxAreas limits areas, and the numbers of the portals between them.
	MaxAreas = 1 << 16
)

// Records may share data, so a small file could describe a vast map. A load
// therefore has a budget, in units of about eight bytes made or a few dozen
// instructions run, which grows with the file up to a ceiling.
const (
	baseBudget    = 1 << 22
	budgetPerByte = 16
	maxBudget     = 1 << 25

	faceCost, vertexCost, sideCost = 20, 4, 3
)
