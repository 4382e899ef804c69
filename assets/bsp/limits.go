package bsp

// The limits on a map, each far above what real ones need. The file's size is
// limited by the search path.
const (
	// maxRecords limits the records in any one lump.
	maxRecords = 1 << 23
	// maxEntities limits the entity text.
	maxEntities = 1 << 16
	// maxEntityKeys limits the keys of all entities together.
	maxEntityKeys = 1 << 20
	// maxKeysPerEntity limits one entity.
	maxKeysPerEntity = 1 << 12
	// maxBrushSides limits one brush, with its bevels.
	maxBrushSides = 1 << 11
	// maxModels limits the world and its sub-models.
	maxModels = 1 << 14
	// maxMaterials limits the kinds of surface.
	maxMaterials = 1 << 14
	// MaxTreeDepth limits the nodes between a root and a leaf.
	MaxTreeDepth = 1024
	// maxCoordinate limits how far geometry may be from the origin, in units.
	maxCoordinate = 1 << 20
	// MaxPolygonCorners limits a face without Indices. One with more arrives as a mesh.
	MaxPolygonCorners = 64
	// maxLightmapSize limits the samples along either side of a lightmap.
	maxLightmapSize = 2048
	// maxTexels limits all of a map's textures together. Those past it are placeholders.
	maxTexels = 1 << 27
	// maxOrnaments limits sprites, decals and beams together. Those past it are left out.
	maxOrnaments = 1 << 12
	// maxDecalPieces limits the faces that one decal lies on.
	maxDecalPieces = 64
	// maxDecalWork limits the models, faces and corners that are tried for all decals together.
	maxDecalWork = 1 << 24
	// maxAreas limits areas, and the numbers of the portals between them.
	maxAreas = 1 << 16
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
